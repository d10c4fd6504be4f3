/** The keyboard at the board. Python says which key does what, as it does for the terminal. */

/** @import { Activity } from "./activity.js" */
import { hit } from "./dom.js";

const MOVES = new Set("up down left right top bottom far_left far_right next previous".split(" "));
const AT_A_CELL = new Set("open flag why pencil flag_around".split(" "));
/** What each move is on a board that stands on end. */
const TURNED = new Map(
  [
    ["up", "left"],
    ["down", "right"],
    ["top", "far_left"],
    ["bottom", "far_right"],
  ].flatMap(([one, other]) => [
    [one, other],
    [other, one],
  ]),
);

/** @param {Activity} activity */
export function listenToKeys(activity) {
  addEventListener("keydown", (event) => {
    const key = nameOf(event);
    const isForControl = /^(space|enter)$/.test(key) && hit(event, "button, a, #notices");
    if (!activity.view || key.endsWith("tab") || isForControl || hit(event, "dialog")) return;
    if (hit(event, "input") && /left|right|up|down|home|end/.test(key)) return;
    const action = activity.keys[key];
    if (!action || action === "paste" || (event.repeat && AT_A_CELL.has(action))) return;
    event.preventDefault();
    if (MOVES.has(action)) {
      activity.pointed = null;
      activity.board.focus();
    }
    if (!activity.pointed) document.body.classList.add("by-keys");
    const isTurned = activity.board.turned && activity.view.role !== "replay";
    const cell = AT_A_CELL.has(action) && activity.view.role !== "replay" ? activity.pointed : null;
    // A key chords a number, whatever the left button does.
    const command = action === "open" ? "open chord" : (isTurned && TURNED.get(action)) || action;
    activity.command(command, cell, event);
  });
  addEventListener(
    "keyup",
    (event) => event.key === "Tab" && document.body.classList.add("by-keys"),
  );
  addEventListener("pointerdown", () => document.body.classList.remove("by-keys"));
}

/** Return a key as the settings file names it: `f`, `F`, `ctrl+z`, `shift+up`. @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const name =
    key === " " ? "space" : key.length > 1 ? key.toLowerCase().replace("arrow", "") : key;
  const held = [
    altKey && "alt",
    (ctrlKey || metaKey) && "ctrl",
    shiftKey && name.length > 1 && "shift",
  ];
  return [...held, name].filter(Boolean).join("+");
}
