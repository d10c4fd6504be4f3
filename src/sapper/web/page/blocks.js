/** The pages without a board. `blocks.py` says what each kind of block holds. */

/** @import { Block, Link, Page } from "./types.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { plot } from "./plot.js";

/** @param {Page} page */
export function pageContent({ title, tabs, blocks }) {
  const here = (/** @type {Link} */ tab) => location.hash.startsWith(`#${tab.address}`) && "page";
  const links = tabs.map((tab) =>
    h("a", { href: `#${tab.address}`, "aria-current": here(tab) }, tab.title),
  );
  return [
    h(
      "div.heading",
      {},
      h("h1", { tabindex: -1 }, title),
      tabs.length > 0 && h("nav.tabs", { "aria-label": title }, links),
    ),
    ...blocks.map(block),
  ];
}

/** @param {Block} data @returns {HTMLElement} */
function block(data) {
  return KINDS[data.kind](data);
}

/** @type {Record<string, (data: any) => HTMLElement>} */
const KINDS = {
  section: ({ title, blocks }) => h("section", {}, h("h2", {}, title), blocks.map(block)),
  row: ({ blocks }) => h("div.row", {}, blocks.map(block)),
  footer: ({ blocks }) => h("div.footer", {}, blocks.map(block)),
  text: ({ text, tone }) => h(`p.${tone}`, { role: tone === "bad" && "alert" }, text),
  waiting: ({ text }) => h("p.waiting", { role: "status" }, text),
  empty: ({ title, text, blocks }) =>
    h(
      "div.empty",
      {},
      icon("flag"),
      title && h("h2", {}, title),
      h("p", {}, text),
      blocks.map(block),
    ),
  buttons: ({ items }) => h("div.buttons", {}, items.map(button)),
  cards: (/** @type {{items: Link[], icons: string[]}} */ { items, icons }) =>
    h(
      "ol.cards",
      {},
      items.map((link, place) => card(link, icons[place] ? icon(icons[place]) : place + 1)),
    ),
  figures: (/** @type {{items: string[][]}} */ { items }) =>
    h(
      "dl.figures",
      {},
      items.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
    ),
  bars: (/** @type {{title: string, items: [string, number, string][]}} */ { title, items }) =>
    h(
      "div.bars",
      { role: "group", "aria-label": title },
      items.length > 1 && h("h3", {}, title),
      items.map(([name, value, words]) =>
        h("label", {}, h("span", {}, name), h("meter", { value }), h("span", {}, words)),
      ),
    ),
  table,
  plot,
  calendar,
  choice,
  entry,
};

/** @param {Link} link */
function button({ title, address, command, main }) {
  const style = `.button${main ? ".main" : ""}`;
  return address
    ? h(`a${style}`, { href: `#${address}` }, title)
    : h(`button${style}`, { "data-page": command }, title);
}

/** @param {Link} link @param {Node | number} badge */
function card({ title, address, text, state, main, done }, badge) {
  return h(
    "li",
    {},
    h(
      `a${main ? ".main" : ""}${done ? ".done" : ""}`,
      { href: `#${address}` },
      h("span.badge", { "aria-hidden": "true" }, done ? icon("pencil_check") : badge),
      h("strong", {}, title),
      h("small", {}, state),
      h("span.about", {}, text),
    ),
  );
}

/** @param {{title: string, columns: string[], rows: (string | Link)[][]}} table */
function table({ title, columns, rows }) {
  const style = (col = 0) =>
    `${columns[col].includes(">") ? ".number" : ""}${columns[col].includes("~") ? ".extra" : ""}`;
  const cell = (/** @type {string | Link} */ it, col = 0) =>
    h(
      `td${style(col)}`,
      {},
      typeof it === "string" ? it : h("a", { href: `#${it.address}` }, it.title),
    );
  return h(
    "table",
    { "aria-label": title },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        columns.map((name, col) => h(`th${style(col)}`, {}, name.replace(/^[~>]+/, ""))),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map((row) => h("tr", {}, row.map(cell))),
    ),
  );
}

/** @param {{title: string, weeks: (?Link)[][]}} calendar */
function calendar({ title, weeks }) {
  const day = (/** @type {?Link} */ it) =>
    h(
      "td",
      {},
      it &&
        h(
          `${it.address ? "a" : "span"}.${it.state}${it.main ? ".main" : ""}`,
          it.address ? { href: `#${it.address}`, "aria-label": it.text, title: it.text } : {},
          it.title,
          it.state &&
            icon(it.state === "won" ? "pencil_check" : it.state === "lost" ? "back" : "rest"),
        ),
    );
  return h(
    "table.calendar",
    { "aria-label": title },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        "Mo Tu We Th Fr Sa Su".split(" ").map((name) => h("th", {}, name)),
      ),
    ),
    h(
      "tbody",
      {},
      weeks.map((week) => h("tr", {}, week.map(day))),
    ),
  );
}

/** @param {{name: string, title: string, text: string, value: string, options: string[][]}} choice */
function choice({ name, title, text, value, options }) {
  const radios = options.map(([it, words]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value: it, checked: it === value }),
      h("span", {}, words),
    ),
  );
  return h(
    "fieldset",
    { "aria-describedby": `about-${name}` },
    h("legend", {}, title),
    h("div.options", {}, radios),
    h("small", { id: `about-${name}` }, text),
  );
}

/** @param {{name: string, title: string, text: string, value: string, number: boolean}} entry */
function entry({ name, title, text, value, number }) {
  const about = { "aria-describedby": text && `about-${name}`, inputmode: number && "numeric" };
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return h(
    "div.entry",
    {},
    h("label", {}, title, h("input", { type: "text", name, value, ...about, ...plain })),
    text && h("small", { id: `about-${name}` }, text),
  );
}
