/** Fingers at the board: a tap, a long press and a pinch. The browser itself does the panning. */

/** @import { Activity } from "./activity.js" */
/** @import { Cell } from "./types.js" */
import { byId } from "./dom.js";

const SLOP_PX = 10;
// A touch this soon after a scroll only stops it.
const GLIDE_MS = 80;

/** @param {Activity} activity */
export function listenToTouch(activity) {
  const { board } = activity;
  const ring = byId("ring");
  /** @type {?{cell: Cell, x: number, y: number, timer: number}} */
  let press = null;
  /** @type {?{spot: Cell, sizePerPixel: number}} */
  let pinch = null;
  let panned = false;
  let scrolledAt = -Infinity;

  const letGo = () => {
    clearTimeout(press?.timer);
    press = null;
    ring.hidden = true;
  };

  /** @param {Touch} touch */
  const hold = ({ clientX: x, clientY: y }) => {
    const cell = board.cellAt(x, y);
    if (!cell) return;
    const timer = setTimeout(() => {
      letGo();
      navigator.vibrate?.(15);
      activity.tap(cell, true, { timeStamp: performance.now() });
    }, activity.settings.longPress);
    press = { cell, x, y, timer };
    // The ring is wider than a fingertip, and closes as the long press nears.
    const [left, top] = board.pointOf([cell[0] + 0.5, cell[1] + 0.5]);
    const animationDuration = `${activity.settings.longPress}ms`;
    Object.assign(ring.style, { left: `${left}px`, top: `${top}px`, animationDuration });
    ring.hidden = false;
  };

  board.scroller.addEventListener(
    "touchstart",
    (event) => {
      letGo();
      pinch = null;
      if (event.touches.length === 2) {
        if (event.cancelable) event.preventDefault();
        const { x, y, apart } = between(event.touches);
        pinch = { spot: board.spotAt(x, y), sizePerPixel: board.size / apart };
      } else if (event.touches.length === 1 && event.timeStamp > scrolledAt + GLIDE_MS) {
        panned = false;
        hold(event.touches[0]);
      }
    },
    { passive: false },
  );

  board.scroller.addEventListener(
    "touchmove",
    (event) => {
      const [{ clientX, clientY }] = event.touches;
      if (press && Math.hypot(clientX - press.x, clientY - press.y) > SLOP_PX) {
        letGo();
        panned = true;
      }
      if (pinch && event.touches.length === 2) {
        if (event.cancelable) event.preventDefault();
        const { x, y, apart } = between(event.touches);
        board.zoomTo(pinch.sizePerPixel * apart, { spot: pinch.spot, x, y });
      }
    },
    { passive: false },
  );

  board.scroller.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault(); // Or the browser would add a click of the mouse.
    if (press) activity.tap(press.cell, false, event);
    letGo();
  });

  board.scroller.addEventListener("scroll", (event) => {
    if (panned) scrolledAt = event.timeStamp;
  });
  board.scroller.addEventListener("touchcancel", letGo);
  addEventListener("blur", letGo);
}

/** Return the point between two fingers, and how far apart they are. @param {TouchList} touches */
function between([one, other]) {
  return {
    x: (one.clientX + other.clientX) / 2,
    y: (one.clientY + other.clientY) / 2,
    apart: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1,
  };
}
