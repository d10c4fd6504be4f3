/** What the screen for asking has besides: the picture that was read, the signs, and the edges. */

/** @import { View } from "./types.js" */
import { classesOf } from "./board.js";
import { byId, h } from "./dom.js";
import { icon } from "./icons.js";

const SIGNS = [
  ["-", "Covered"],
  ["F", "Flag"],
  ...[..."012345678"].map((digit) => [digit, digit]),
  ["*", "Known mine"],
  ["o", "Open, with no number"],
];

const image = new Image();
const marker = h("div.marker");
image.alt = "The picture that was read";

/** Show this picture beside the board, once a board has been read from it. @param {Blob} file */
export function setPicture(file) {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(file);
}

/**
 * Show the part of the picture that holds the board, with a frame on the cursor's cell.
 * @param {View} view
 * @returns {boolean} Whether the picture has come or gone.
 */
export function drawPicture({ geometry, cursor, board: [, rows, cols] }) {
  const frame = byId("picture");
  const wasHidden = frame.hidden;
  frame.hidden = !(geometry && image.src);
  byId("boards").classList.toggle(
    "stacked",
    cols > 1.3 * rows || (innerWidth < innerHeight && cols > 10),
  );
  if (geometry && image.src) {
    if (!frame.firstChild) frame.append(h("div", {}, image, marker));
    const [left, top, width, height] = geometry;
    const [row, col] = cursor ?? [0, 0];
    const lengths = { left, top, width, height, rows, cols, row, col };
    for (const [name, value] of Object.entries(lengths))
      frame.style.setProperty(`--${name}`, `${value}`);
    image.decode().then(
      () => frame.style.setProperty("--natural", `${image.naturalWidth}`),
      () => {},
    );
  }
  return frame.hidden !== wasHidden;
}

export function signButtons() {
  const buttons = SIGNS.map(([sign, name]) =>
    h(
      "button",
      { "data-command": `type ${sign}`, "aria-label": name, title: name },
      h("span", { class: classesOf({ sign }) }, /\d/.test(sign) && sign),
    ),
  );
  return [h("div.signs", { role: "group", "aria-label": "Signs" }, buttons)];
}

/** @param {string[]} cut The edges beyond which the board goes on. */
export function sourceButtons(cut) {
  const edges = ["left", "top", "bottom", "right"].map((edge) =>
    h(
      `button.${edge}`,
      {
        "data-command": `edge ${edge}`,
        "aria-pressed": `${cut.includes(edge)}`,
        "aria-label": edge,
        title: edge,
      },
      icon("open"),
    ),
  );
  return [
    h(
      "button",
      { "data-page": "choose_picture" },
      icon("choose_files"),
      h("span", {}, "Screenshot"),
    ),
    h("button", { "data-page": "paste" }, icon("paste"), h("span", {}, "Text")),
    h(
      "div.edges",
      { role: "group", "aria-labelledby": "edges" },
      h("span", { id: "edges" }, "Cut edges"),
      edges,
    ),
  ];
}
