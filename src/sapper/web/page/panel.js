/** All that stands around the board: the status, the notices, the actions and a replay's timeline. */

/** @import { Action, Label, Notice, View } from "./types.js" */
import { classesOf } from "./board.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @param {View} view */
export function statusBar({ status, clock, state, role }) {
  const [title, ...kinds] = status.labels.map(label);
  const counter = (name = "", picture = "", text = "") =>
    h("span.counter", { role: "group", "aria-label": name }, icon(picture), text);
  const face = { "data-command": "new", "aria-label": "New game", title: "New game" };
  return [
    h(
      "div.labels",
      {},
      role === "play" ? h("a", { href: "#/new", title: "Choose a game" }, title) : title,
      kinds,
    ),
    h(
      "div.counters",
      {},
      status.mines_left != null && counter("Mines left", "flag", `${status.mines_left}`),
      role === "play" && h("button.face", face, icon(/won|lost/.test(state) ? state : "face")),
      clock != null && counter("Time", "clock", clock),
    ),
    h("div.figures", {}, status.figures.map(label)),
  ];
}

/** @param {View} view */
export function presetButtons({ presets = [] }) {
  return presets.map(([name, words, chosen]) =>
    h("button", { "data-command": `preset ${name}`, "aria-pressed": `${chosen}` }, words),
  );
}

/** @param {Label} label */
function label({ text, name, tone, command }) {
  const words = [name && h("small", {}, name), name && " ", h(`span.${tone}`, {}, text)];
  return command
    ? h("button.label", { "data-command": command }, words)
    : h("span.label", {}, words);
}

/** @param {Notice[]} notices @param {Action} [aimed] The action that waits for a cell. */
export function noticeParagraphs(notices, aimed) {
  const aim =
    aimed &&
    h(
      "div.notice.key",
      {},
      h(
        "p",
        {},
        h("strong", {}, `${aimed.label}.`),
        " Choose a cell. ",
        h("button.label", { "data-command": "back" }, "Done"),
      ),
    );
  return [aim ?? false, ...notices.map(paragraph)];
}

/** @param {Notice} notice */
function paragraph({ text, title, tone, stress, tip, labels, legend, busy, aside }) {
  if (legend)
    return h(
      `div.notice.legend${aside ? ".aside" : ""}`,
      {},
      legend === "risks" ? riskLegend() : controls(),
    );
  const [before, ...after] = stress ? text.split(stress) : [text];
  const words = [
    title && h("strong", {}, title),
    title && " ",
    before,
    after.flatMap((rest) => [h("strong", {}, stress), rest]),
    " ",
    h(
      "span.faint",
      {},
      tip.map((part) => (part.command ? label(part) : part.text)),
    ),
    busy && h("button.label", { "data-command": "back" }, "Cancel"),
  ];
  const classes = [tone, busy && "busy", aside && "aside", !(title || stress) && "plain"].filter(
    Boolean,
  );
  return h(
    `div.notice.${classes.join(".")}`,
    {},
    (title || text || tip.length > 0) && h("p", {}, words.flat()),
    labels.length > 0 && h("div.scores", {}, labels.map(label)),
  );
}

function controls() {
  return [
    h("p.for-mouse", {}, "Click to open, and right-click to flag. Click a number to chord."),
    h("p.for-touch", {}, "Tap to open, and hold to flag. Tap a number to chord."),
  ];
}

function riskLegend() {
  const swatches = ["0", "5", "20", "40", "75", "100"].map((text, grade) =>
    h("span", { class: classesOf({ sign: "-", grade }) }, text),
  );
  return [
    h("div.swatches", { "aria-hidden": "true" }, swatches),
    h("p", {}, "Each cell's chance of a mine, in percent."),
  ];
}

/**
 * @param {View} view
 * @param {{aim: string, flagging: boolean, expanded: boolean, keys: Record<string, string>}} controls
 */
export function actionButtons({ actions, role, risks, state }, { aim, flagging, expanded, keys }) {
  const buttons = actions.map(({ command, label, main, aimed }) => {
    const key = Object.keys(keys).find((it) => keys[it] === command);
    const pressed = aimed
      ? aim === command
      : { overlay: risks, pause: state === "paused" }[command];
    return h(
      `button.action${main ? ".main" : ""}`,
      { "data-command": command, "aria-pressed": pressed == null ? null : `${pressed}` },
      icon(command),
      h("span", {}, label),
      key && h("kbd", { "aria-hidden": "true" }, key.replace("escape", "esc")),
    );
  });
  const moves =
    role !== "ask" &&
    role !== "replay" &&
    !/won|lost/.test(state) &&
    !actions.some((it) => it.main);
  const mode = {
    "data-command": "mode",
    role: "switch",
    "aria-checked": `${flagging}`,
    "aria-label": "A tap flags",
  };
  return [
    moves &&
      h(
        "button.mode",
        mode,
        h("span", {}, icon("dig"), "Open"),
        h("span", {}, icon("flag"), "Flag"),
      ),
    ...buttons,
    h(
      "button.action.rest",
      { "data-command": "rest", "aria-expanded": `${expanded}` },
      icon("rest"),
      h("span", {}, "More"),
    ),
  ];
}

/** @param {View} view */
export function timeline({ status, playing, role }) {
  if (role !== "replay") return [];
  const button = (command = "", name = "", picture = command) =>
    h("button", { "data-command": command, "aria-label": name, title: name }, icon(picture));
  const play = button("open", playing ? "Pause" : "Play", playing ? "pause" : "resume");
  if (!status.timeline)
    return [h("div.timeline", {}, h("div.track"), h("div.transport", {}, play))];
  const { place, length, speed, marks } = status.timeline;
  const ticks = marks.map((mark) =>
    h(
      `rect.${mark.kind.replace(" ", "-")}`,
      { x: `${(100 * mark.place) / length}%`, "data-command": `seek ${mark.place}` },
      h("title", {}, mark.text),
    ),
  );
  const slider = {
    type: "range",
    max: length,
    value: place,
    "aria-label": "Move",
    "aria-valuetext": `${place} of ${length}`,
  };
  return [
    h(
      "div.timeline",
      {},
      h("div.track", {}, h("svg", { "aria-hidden": "true" }, ticks), h("input", slider)),
      h(
        "div.transport",
        {},
        h("span.place", {}, `${place} / ${length}`),
        [button("far_left", "Start"), button("left", "A move back"), play],
        [button("right", "A move on"), button("far_right", "End")],
        h(
          "span.speed",
          {},
          h("button", { "data-command": "slower", "aria-label": "Slower" }, "−"),
          `${speed}×`,
          h("button", { "data-command": "faster", "aria-label": "Faster" }, "+"),
        ),
      ),
    ),
  ];
}
