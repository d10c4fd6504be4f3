/** While Python loads: the progress, a board to look at, and the first click on it. */

/** @import { Cell, View } from "./types.js" */
import { toast } from "./dialog.js";
import { h, patch } from "./dom.js";
import { remembered } from "./memory.js";

const MOST_CELLS = 2500;
const COVERED = { sign: "-", mark: null, grade: null, remote: false, text: "", words: "covered" };

/**
 * Fetch the runtime, and show how far that has got.
 * @param {Record<string, number>} sizes
 * @param {HTMLElement} line
 */
export async function fetchRuntime(sizes, line) {
  const total = Object.values(sizes).reduce((one, other) => one + other);
  let loaded = 0;
  const counted = async (/** @type {string} */ name) => {
    const { ok, body } = await fetch(new URL(name, import.meta.url));
    if (!ok || !body) throw new Error(`${name} could not be fetched`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        patch(
          line,
          "Loading Sapper",
          h("progress", { max: total, value: loaded, "aria-label": "Loading" }),
        );
        stream.enqueue(chunk);
      },
    });
    return new Response(body.pipeThrough(counter)).blob();
  };
  const [python, glue, library] = await Promise.all(
    ["python.bin", "glue.bin", "library.bin"].map(counted),
  );
  patch(line, "Starting Sapper", h("progress", { "aria-label": "Starting" }));
  return { python, glue, library };
}

/** A covered board of the size that was last played, in place of the game that is to come. */
export class StandIn {
  progress = toast("Loading Sapper", "", true);
  /** @type {?View} */
  #view = null;
  /** @type {?Cell} */
  #click = null;
  #show;

  /** @param {(view: View) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /** Show the board, if the address is that of the game. @param {View} first A newcomer's. */
  show(first) {
    if (!/^(#\/?(play)?)?$/.test(location.hash)) return;
    this.#view = { ...first, ...JSON.parse(remembered.getItem("board") ?? "{}"), visit: -1 };
    this.#draw();
  }

  /** Keep a message of the page, if it is the first click on a fresh board. @param {any} message */
  take({ event, button, name, cell }) {
    const opens = (event === "release" && button === 1) || name === "open";
    if (!opens || !cell || this.#click || !this.#view || this.#view.state) return;
    this.#click = cell;
    this.#draw();
  }

  /** Return the kept click, if the real game is the one that it was meant for. @param {View} view */
  clickFor(view) {
    const [click, shown] = [this.#click, this.#view];
    this.#click = null;
    const isFresh =
      view.role === "play" && !view.game && view.looks?.every((it) => it.sign === "-");
    return isFresh && `${view.board.slice(1)}` === `${shown?.board.slice(1)}` ? click : null;
  }

  #draw() {
    if (!this.#view) return;
    const [, rows, cols] = this.#view.board;
    /** @type {[number, number, number][]} */
    const cells = Array.from({ length: rows * cols }, (_, at) => [
      Math.floor(at / cols),
      at % cols,
      0,
    ]);
    if (this.#click) cells.push([...this.#click, 1]);
    const looks = [COVERED, { ...COVERED, mark: "pressed" }];
    this.#show({ ...this.#view, cells, looks, fresh: true, game: undefined });
  }
}

/** Remember what the next visit's stand-in needs. A game under way shows as paused. @param {View} view */
export function remember({ role, board: [, rows, cols], status, presets, game, state }) {
  if (role !== "play" || rows * cols > MOST_CELLS) return;
  const isUnderWay = game && !/won|lost/.test(state);
  const shown = { ...status, mines_left: game ? null : status.mines_left, figures: [] };
  const board = {
    board: [0, rows, cols],
    status: shown,
    presets,
    state: isUnderWay ? "paused" : "",
  };
  const text = JSON.stringify(game ? { ...board, notices: [] } : board);
  if (text !== remembered.getItem("board")) remembered.setItem("board", text);
}
