/** The board: a grid of the cells in sight, on a sheet that scrolls, zooms and can stand on end. */

/** @import { Cell, Look, View } from "./types.js" */
import { byId, h, patch } from "./dom.js";

const SMALLEST = 14;
const LARGEST = 96;
// A board that would need smaller cells than these to fit scrolls instead.
const SMALLEST_FITTED = 19;
const WHEN_SCROLLING = 28;
// Cells are drawn in blocks of this side, so that most scrolling needs no new ones.
const BLOCK = 8;
const SIGN_CLASSES = new Map([
  ["-", "covered"],
  ["F", "flag"],
  ["*", "mine"],
  ["o", "unknown"],
]);

/** Return the letters of a row: A to Z, then AA. @param {number} row @returns {string} */
function rowName(row) {
  return (row < 26 ? "" : rowName(Math.floor(row / 26) - 1)) + String.fromCharCode(65 + (row % 26));
}

/** @param {number} from @param {number} to */
const range = (from, to) => Array.from({ length: to - from }, (_, place) => from + place);

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export class Board {
  scroller = byId("scroller");
  grid = byId("grid");
  /** The side of a cell, in CSS pixels. */
  size = WHEN_SCROLLING;
  /** Whether rows run down the screen. */
  turned = false;
  #sheet = byId("sheet");
  #shape = [0, 0];
  #mayTurn = false;
  #largestFitted = LARGEST;
  #smallestFitted = SMALLEST_FITTED;
  /** The first row and column that are drawn, and those after the last. */
  #window = [0, 0, 0, 0];
  /** @type {HTMLElement[][]} */
  #cells = [];
  /** @type {Map<number, Look>} */
  #looks = new Map();
  /** @type {?Cell} */
  #cursor = null;
  /** @type {Cell[]} */
  #trail = [];
  #onWindow;

  /** @param {(rows: number[], cols: number[]) => void} onWindow Asks for the cells in sight. */
  constructor(onWindow) {
    this.#onWindow = onWindow;
    this.scroller.addEventListener("scroll", () => this.#drawWindow());
  }

  /**
   * Put up another board. One of the same shape keeps the zoom, unless it is to be `refitted`.
   * A `tight` one has its smallest cells before it scrolls.
   * @param {number[]} shape
   * @param {{mayTurn: boolean, largest: number, refitted: boolean, tight: boolean}} options
   */
  reset(shape, { mayTurn, largest, refitted, tight }) {
    const same = !refitted && `${shape}` === `${this.#shape}`;
    [this.#shape, this.#mayTurn, this.#largestFitted] = [shape, mayTurn, largest];
    this.#smallestFitted = tight ? SMALLEST : SMALLEST_FITTED;
    this.#looks.clear();
    this.#window = [0, 0, 0, 0];
    this.grid.setAttribute("aria-rowcount", `${shape[0]}`);
    this.grid.setAttribute("aria-colcount", `${shape[1]}`);
    if (same) this.#drawWindow();
    else this.fit();
  }

  /** Choose the size of the cells and the way up, for the room that there is. */
  fit() {
    const [rows, cols] = this.#shape;
    const stage = byId("activity").style;
    stage.removeProperty("--sheet-width");
    stage.removeProperty("--sheet-height");
    const { width, height } = byId("field").getBoundingClientRect();
    const gutter = 12 + 8 * Math.max(rowName(rows - 1).length, `${cols}`.length - 1);
    const fitting = (across = 0, down = 0) =>
      Math.min((width - gutter - 2) / across, (height - gutter - 2) / down, this.#largestFitted);
    const isCramped = innerWidth < innerHeight && fitting(cols, rows) < WHEN_SCROLLING;
    this.turned = this.#mayTurn && isCramped && cols > rows;
    const [across, down] = this.turned ? [rows, cols] : [cols, rows];
    const sizes = [fitting(across, down), fitting(across, 1), WHEN_SCROLLING];
    this.#sheet.classList.toggle("turned", this.turned);
    this.#setLengths({ gutter, rows, cols, digits: `${cols}`.length });
    const size = sizes.find((it) => it >= this.#smallestFitted) ?? WHEN_SCROLLING;
    this.zoomTo(size === sizes[0] ? size : Math.min(size, WHEN_SCROLLING));
  }

  /**
   * Change the size of the cells. A spot of the board can be held under a point of the screen.
   * @param {number} size
   * @param {{spot: Cell, x: number, y: number}} [held]
   */
  zoomTo(size, held) {
    // Whole device pixels keep every line crisp.
    this.size = Math.floor(clamp(size, SMALLEST, LARGEST) * devicePixelRatio) / devicePixelRatio;
    this.#setLengths({ size: this.size });
    const stage = byId("activity").style;
    stage.setProperty("--sheet-width", `${this.#sheet.offsetWidth + 2}px`);
    stage.setProperty("--sheet-height", `${this.#sheet.offsetHeight + 2}px`);
    if (held) {
      const [x, y] = this.pointOf(held.spot);
      this.scroller.scrollBy(x - held.x, y - held.y);
    }
    this.#drawWindow();
    this.drawTrail(this.#trail);
  }

  /** Return the spot under a point of the screen. @param {number} x @param {number} y */
  spotAt(x, y) {
    const [left, top] = this.pointOf([0, 0]);
    return this.#across([(y - top) / this.size, (x - left) / this.size]);
  }

  /** Return the cell that is in sight at a point, if one is. @param {number} x @param {number} y */
  cellAt(x, y) {
    const cell = /** @type {Cell} */ (this.spotAt(x, y).map(Math.floor));
    const box = this.scroller.getBoundingClientRect();
    const [left, top] = [box.left + this.#gutter, box.top + this.#gutter];
    const { clientWidth, clientHeight } = this.scroller;
    const inSight =
      x >= left && y >= top && x < box.left + clientWidth && y < box.top + clientHeight;
    return inSight && this.element(cell) ? cell : null;
  }

  /** Return where a spot is on the screen, as x and y. @param {Cell} spot */
  pointOf(spot) {
    const { left, top } = this.#sheet.getBoundingClientRect();
    const [down, across] = this.#across(spot);
    return [left + this.#gutter + across * this.size, top + this.#gutter + down * this.size];
  }

  /** @param {Cell} cell @returns {HTMLElement | undefined} */
  element([row, col]) {
    return this.#cells[row - this.#window[0]]?.[col - this.#window[1]];
  }

  /** @param {Cell} cell */
  look([row, col]) {
    return this.#looks.get(row * this.#shape[1] + col);
  }

  /** Draw the cells that a view has brought. @param {View} view */
  paint({ cells = [], looks = [], fresh }) {
    if (fresh) this.#looks.clear();
    for (const [row, col, place] of cells) {
      this.#looks.set(row * this.#shape[1] + col, looks[place]);
      this.#paintCell([row, col]);
    }
  }

  /** Move the cursor. The focus follows, if the board has it. @param {?Cell} cell */
  setCursor(cell, focused = this.scroller.contains(document.activeElement)) {
    this.#cursor = cell;
    const old = this.grid.querySelector("[tabindex='0']");
    const element = (cell && this.element(cell)) || this.#cells[0]?.[0];
    if (element !== old) old?.setAttribute("tabindex", "-1");
    element?.setAttribute("tabindex", "0");
    this.grid.classList.toggle("no-cursor", !(cell && this.element(cell)));
    if (focused) element?.focus({ preventScroll: true });
  }

  focus() {
    this.setCursor(this.#cursor, true);
  }

  /** Scroll as little as brings some cells into sight, and above all the first. @param {Cell[]} cells */
  reveal(cells) {
    const { scroller, size } = this;
    for (const cell of cells.toReversed()) {
      const [down, across] = this.#across(cell).map((place) => place * size);
      const [width, height] = [
        scroller.clientWidth - this.#gutter,
        scroller.clientHeight - this.#gutter,
      ];
      scroller.scrollLeft = clamp(scroller.scrollLeft, across + 2 * size - width, across - size);
      scroller.scrollTop = clamp(scroller.scrollTop, down + 2 * size - height, down - size);
    }
    this.#drawWindow();
  }

  /** Put a cell in the middle of what is in sight. @param {Cell} cell */
  centre(cell) {
    const [down, across] = this.#across(cell).map((place) => (place + 0.5) * this.size);
    this.scroller.scrollTo(
      across - this.scroller.clientWidth / 2,
      down - this.scroller.clientHeight / 2,
    );
    this.#drawWindow();
  }

  /** Draw the way that a replay's pointer has just taken. @param {Cell[]} spots */
  drawTrail(spots) {
    if (!spots.length && !this.#trail.length) return;
    this.#trail = spots;
    const points = spots.map((spot) =>
      this.#across(spot)
        .map((it) => it * this.size)
        .reverse(),
    );
    const [cx, cy] = points.at(-1) ?? [];
    const shapes = [h("polyline", { points: points.join(" ") }), h("circle", { cx, cy, r: 5 })];
    patch(byId("trail"), points.length ? shapes : []);
  }

  get #gutter() {
    return Number(this.#sheet.style.getPropertyValue("--gutter"));
  }

  /** Turn a row and a column into down and across, or back. @param {number[]} pair */
  #across([one, other]) {
    return /** @type {Cell} */ (this.turned ? [other, one] : [one, other]);
  }

  /** @param {Record<string, number>} lengths */
  #setLengths(lengths) {
    for (const [name, value] of Object.entries(lengths)) {
      this.#sheet.style.setProperty(`--${name}`, `${value}`);
    }
  }

  /** Make elements for the cells in sight, if they are not those that there are. */
  #drawWindow() {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.scroller;
    const blocks = (pixels = 0) => pixels / this.size / BLOCK;
    const first = this.#across([scrollTop, scrollLeft]).map(
      (it) => Math.max(Math.floor(blocks(it) - 0.5), 0) * BLOCK,
    );
    const stop = this.#across([scrollTop + clientHeight, scrollLeft + clientWidth]).map(
      (it, axis) => Math.min(Math.ceil(blocks(it) + 0.5) * BLOCK, this.#shape[axis]),
    );
    if (`${first},${stop}` === `${this.#window}`) return;
    this.#window = [...first, ...stop];
    const [rows, cols] = [range(first[0], stop[0]), range(first[1], stop[1])];
    const focused = this.scroller.contains(document.activeElement);
    this.#setLengths({ top: first[0], left: first[1] });
    patch(
      byId("rows"),
      rows.map((row) => h("span", {}, rowName(row))),
    );
    patch(
      byId("columns"),
      cols.map((col) => h("span", {}, col + 1)),
    );
    this.#cells = rows.map(() =>
      cols.map((col) => h("div.cell", { role: "gridcell", "aria-colindex": col + 1 })),
    );
    for (const row of rows) for (const col of cols) this.#paintCell([row, col]);
    const lines = this.#cells.map((cells, place) =>
      h("div", { role: "row", "aria-rowindex": rows[place] + 1 }, cells),
    );
    this.grid.replaceChildren(...lines);
    this.setCursor(this.#cursor, focused);
    this.#onWindow([first[0], stop[0]], [first[1], stop[1]]);
  }

  /** @param {Cell} cell */
  #paintCell(cell) {
    const [element, look] = [this.element(cell), this.look(cell)];
    if (!element || !look) return;
    element.className = classesOf(look);
    element.textContent = look.text;
    element.ariaLabel = `${rowName(cell[0])}${cell[1] + 1}, ${look.words}`;
  }
}

/** Return the classes that give an element the look of a cell. @param {Partial<Look>} look */
export function classesOf({ sign = "", mark, grade, remote }) {
  const risk = grade != null && `risk risk-${grade}`;
  const classes = [
    "cell",
    SIGN_CLASSES.get(sign) ?? `n${sign}`,
    mark && `is-${mark}`,
    risk,
    remote && "remote",
  ];
  return classes.filter(Boolean).join(" ");
}
