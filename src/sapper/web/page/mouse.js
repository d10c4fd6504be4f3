/** The mouse at the board. Python is told of each button, and decides what they mean together. */

/** @import { Activity } from "./activity.js" */
import { hit } from "./dom.js";

const LEFT = 1;
const RIGHT = 3;

/** @param {Activity} activity */
export function listenToMouse(activity) {
  const { board } = activity;
  /** The buttons that went down on the board, with the numbers that Python was told. */
  const down = new Map();

  /** @param {string} what @param {MouseEvent} event @param {number} [button] */
  const tell = (what, event, button) => {
    const { clientX: x, clientY: y } = event;
    activity.pointed = board.cellAt(x, y);
    const place = { cell: activity.pointed, spot: board.spotAt(x, y) };
    activity.send({ type: "mouse", event: what, button, ...place, at: event.timeStamp / 1000 });
  };

  // A second button fires no pointer event, so these are mouse events.
  board.grid.addEventListener("mousedown", (event) => {
    event.preventDefault();
    board.focus();
    if (event.button > 2) return;
    // On a Mac, a click with Ctrl is the right button.
    const button = event.ctrlKey && event.button === 0 ? RIGHT : event.button + 1;
    const cell = board.cellAt(event.clientX, event.clientY);
    if (button === LEFT && cell && (activity.aim || activity.flagging)) {
      activity.tap(cell, false, event);
    } else {
      down.set(event.button, button);
      tell("press", event, button);
    }
  });

  addEventListener("mouseup", (event) => {
    if (down.has(event.button)) tell("release", event, down.get(event.button));
    down.delete(event.button);
  });

  addEventListener("mousemove", (event) => {
    if (activity.view && (down.size || activity.pointed || hit(event, "#grid")))
      tell("move", event);
  });

  addEventListener("blur", () => {
    if (down.size) activity.send({ type: "mouse", event: "cancel" });
    down.clear();
  });

  // A screen reader clicks with no button.
  board.grid.addEventListener("click", (event) => {
    const box = event.detail === 0 && hit(event, ".cell")?.getBoundingClientRect();
    const cell = box && board.spotAt(box.x + box.width / 2, box.y + box.height / 2);
    if (cell) activity.tap([Math.floor(cell[0]), Math.floor(cell[1])], false, event);
  });

  addEventListener("contextmenu", (event) => {
    if (down.size || hit(event, "#boards")) event.preventDefault();
  });

  board.scroller.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const { clientX: x, clientY: y } = event;
      const step = Math.sign(event.deltaY) * Math.max(1, Math.min(Math.abs(event.deltaY), 30) / 10);
      board.zoomTo(board.size - step, { spot: board.spotAt(x, y), x, y });
    },
    { passive: false },
  );
}
