/** The icons, as strokes on a square of 24. Each has the name of the command that it stands for. */

import { h } from "./dom.js";

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";
const FLAG = "M7 21V3l12 5-12 5M4 21h8";
const PENCIL = "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4";

/** @type {Record<string, string>} */
const STROKES = {
  play: "M4 4h16v16H4zM4 12h16M12 4v16",
  learn: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1c3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  drill: `${RING}M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M12 12h.01`,
  daily: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  ask: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L21 21",
  stats: "M5 20v-7M12 20V4M19 20V9",
  settings:
    "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M12 17h.01`,
  hint: "M9 17.5h6M10 21h4M9 14.5c0-2-3-2.5-3-5.5a6 6 0 0 1 12 0c0 3-3 3.5-3 5.5z",
  why: "M7.5 8a4.5 4.5 0 1 1 6.5 4c-1.3.7-2 1.5-2 3.5M12 20h.01",
  overlay:
    "M19 5L5 19M5 7.5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M14 16.5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  pause: "M8 5v14M16 5v14",
  resume: "M7 4l13 8-13 8z",
  play_on: "M7 4l13 8-13 8z",
  heart: "M12 20C4 14 3 11 3 8.5a4.5 4.5 0 0 1 9-.5a4.5 4.5 0 0 1 9 .5c0 2.5-1 5.5-9 11.5z",
  new: "M12 5v14M5 12h14",
  retry: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  menu: "M4 6h16M4 12h16M4 18h16",
  replay: `${RING}M10 8.5l5.5 3.5-5.5 3.5z`,
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  flag: FLAG,
  flag_around: "M10 16V7l6 2.5-6 2.5M3 7V3h4M17 3h4v4M21 17v4h-4M7 21H3v-4",
  dig: "M20 4l-9 9M17 3l4 4M8 10l6 6-3 3c-2 2-5 2-8 2c0-3 0-6 2-8z",
  pencil: PENCIL,
  pencil_check: "M4 13l5 5L20 6",
  agree_to_all: "M4 13l5 5L20 6",
  pencil_clear: "M9 20l-5-5L14 5l7 7-8 8zM9 10l7 7M13 20h8",
  clear: "M9 20l-5-5L14 5l7 7-8 8zM9 10l7 7M13 20h8",
  bot_move: "M5 9h14v11H5zM12 9V4M9 14h.01M15 14h.01M2 13v3M22 13v3",
  more: "M9 5l7 7-7 7",
  right: "M9 5l7 7-7 7",
  step_back: "M15 5l-7 7 7 7",
  left: "M15 5l-7 7 7 7",
  far_left: "M18 5l-7 7 7 7M6 5v14",
  far_right: "M6 5l7 7-7 7M18 5v14",
  open: "M4 12h16M13 5l7 7-7 7",
  next: "M12 4l9 16H3zM12 10v4M12 17h.01",
  back: "M6 6l12 12M18 6L6 18",
  clock: `${RING}M12 7v5l3 2`,
  next_pause: `${RING}M12 7v5l3 2`,
  total:
    "M6 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0M12 2v4M12 18v4M2 12h4M18 12h4M5 5l2.5 2.5M19 5l-2.5 2.5M5 19l2.5-2.5M19 19l-2.5-2.5",
  board: "M4 9V4h5M20 15v5h-5M4 4l16 16",
  save: "M12 4v11M7 10l5 5 5-5M4 20h16",
  export: "M12 4v11M7 10l5 5 5-5M4 20h16",
  choose_files: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9h.01",
  paste: "M8 5H5v16h14V5h-3M8 3h8v4H8zM9 12h6M9 16h6",
  rest: "M5 12h.01M12 12h.01M19 12h.01",
  face: `${RING}M9 10h.01M15 10h.01M8.5 14.5c2 2 5 2 7 0`,
  won: `${RING}M7.5 10.5l1.5-1.5 1.5 1.5M13.5 10.5l1.5-1.5 1.5 1.5M8 14h8c-1 4-7 4-8 0`,
  lost: `${RING}M8 8.5l2.5 2.5M10.5 8.5L8 11M13.5 8.5l2.5 2.5M16 8.5L13.5 11M9 16.5c1.5-1.5 4.5-1.5 6 0`,
};

/** Return an icon, which is a dot if there is none of that name. @param {string} name */
export function icon(name) {
  const strokes = STROKES[name] ?? "M9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0";
  return h(
    `svg.icon.icon-${name}`,
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    h("path", { d: strokes }),
  );
}
