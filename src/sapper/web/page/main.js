/** The page's start: it keeps the address and Python in step, and hands each message to its part. */

/** @import { Page, Send, Settings, View } from "./types.js" */
import { Activity } from "./activity.js";
import { pageContent } from "./blocks.js";
import { toast } from "./dialog.js";
import { byId, h, hit, patch } from "./dom.js";
import { copy, download, Files } from "./files.js";
import { icon } from "./icons.js";
import { remembered, rememberedHere } from "./memory.js";
import { connect } from "./transport.js";

/** The parts of the navigation, each with the addresses that belong to it. */
const SECTIONS = [
  ["Play", "play new"],
  ["Learn", "learn"],
  ["Drill", "drills drill run"],
  ["Daily", "daily"],
  ["Ask", "ask"],
  ["Stats", "stats progress replay"],
  ["Settings", "settings"],
  ["Help", "help"],
];

const page = byId("page");
const main = /** @type {HTMLElement} */ (page.parentElement);
let pageVisit = 0;

/** @type {Record<string, (message: any) => void>} */
const HANDLERS = {
  board(/** @type {View} */ view) {
    [page.hidden, pageVisit] = [true, 0];
    if (view.game !== undefined) rememberedHere.setItem("game", `${view.game ?? 0}`);
    if (view.visit !== activity.view?.visit) document.title = `${view.title} · Sapper`;
    activity.draw(view);
  },
  page(/** @type {Page} */ content) {
    const isNew = content.visit !== pageVisit;
    activity.hide();
    [page.hidden, pageVisit] = [false, content.visit];
    if (isNew) page.replaceChildren();
    patch(page, pageContent(content));
    if (!isNew) return;
    document.title = `${content.title} · Sapper`;
    page.querySelector("h1")?.focus();
    main.scrollTop = 0;
  },
  address({ address, push }) {
    history[push ? "pushState" : "replaceState"](null, "", `#${address}`);
    drawNavigation();
  },
  settings(/** @type {Settings} */ settings) {
    activity.settings = settings;
    document.documentElement.dataset.theme = settings.theme;
    remembered.setItem("theme", settings.theme);
  },
  toast: ({ text, tone }) => toast(text, tone),
  copy: ({ text }) => copy(text),
  link: ({ address }) => copy(new URL(`#${address}`, location.href).href),
  file: () => files.done(true),
  download,
};

/** @type {Record<string, () => void>} What the page does itself. Other buttons are Python's. */
const BUTTONS = {
  choose_files: () => files.choose(),
  choose_picture: () => files.choose("image/*,text/plain,.csv,.json,.mine"),
  choose_backup: () => files.choose(".db"),
  licences: () => open(new URL("licences.txt", import.meta.url)),
  paste: () => files.askForText(),
};

function go() {
  send({
    type: "go",
    address: location.hash.slice(1),
    game: Number(rememberedHere.getItem("game")),
  });
  drawNavigation();
}

function drawNavigation() {
  const here = /\w+/.exec(location.hash)?.[0] ?? "play";
  const links = SECTIONS.map(([title, addresses]) => {
    const names = addresses.split(" ");
    const about = { href: `#/${names[0]}`, "aria-current": names.includes(here) && "page" };
    return h("a", about, icon(title.toLowerCase()), h("span", {}, title));
  });
  patch(byId("nav"), links);
}

document.documentElement.dataset.theme = remembered.getItem("theme") ?? "system";

/** @type {Send} */
const send = connect({
  opened() {
    main.inert = false;
    activity.hide();
    pageVisit = 0;
    go();
  },
  closed() {
    main.inert = true;
    page.querySelector(".waiting")?.remove();
    files.done(false);
  },
  received(message) {
    HANDLERS[message.type](message);
    if (message.visit && main.dataset.visit !== `${message.visit}`)
      main.dataset.visit = message.visit;
  },
  trouble: (...words) => patch(byId("banner"), words),
});
const activity = new Activity(send);
const files = new Files(send);

drawNavigation();
addEventListener("hashchange", go);
addEventListener("click", (event) => {
  const name = hit(event, "[data-page]")?.dataset.page;
  if (name && name in BUTTONS) BUTTONS[name]();
  else if (name) send({ type: "command", name });
});
page.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement)
    send({ type: "set", name: target.name, value: target.value });
});
page.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && hit(event, "input")) send({ type: "command", name: "submit" });
  if (event.key === "Escape" && !event.repeat) location.hash = "/play";
});
