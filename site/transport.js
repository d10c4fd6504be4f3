/** The site's way to Python: a worker in this browser, which only one tab has at a time. */

/** @import { Listener, Send } from "./types.js" */
import { toast } from "./dialog.js";
import { h } from "./dom.js";
import { Jobs } from "./jobs.js";
import { fetchRuntime, remember, StandIn } from "./loading.js";
import { remembered } from "./memory.js";

// After a reload, the page before it may hold the lock for a moment.
const LOCK_PATIENCE_MS = 600;
/** @type {Record<string, string>} */
const STORAGE_TROUBLE = {
  full: "The browser's storage is full, so games are not being saved. You can play on.",
  refused:
    "The browser does not let Sapper store anything, so games are not being saved. You can play on.",
};

/**
 * Load Python, and start it as soon as no other tab has it.
 * @param {Listener} listener
 * @returns {Send}
 */
export function connect(listener) {
  const standIn = new StandIn(listener.received);
  /** @type {Send} */
  let send = (message) => standIn.take(message);
  let stop = () => {};

  const fail = (/** @type {string} */ words, label = "Reload") => {
    stop();
    standIn.progress.remove();
    listener.closed();
    const button = h("button", {}, label);
    button.onclick = () => location.reload();
    listener.trouble(words, button);
  };
  const taken = () => fail("Sapper is now open in another tab.");

  const start = async () => {
    const { sizes, view } = await (await fetch(new URL("start.json", import.meta.url))).json();
    standIn.show(view);
    const [downloads] = await Promise.all([
      fetchRuntime(sizes, standIn.progress),
      ownTheHistory(listener, taken),
    ]);
    await takeNewVersion();
    const worker = new Worker(new URL("tab-worker.js", import.meta.url), { type: "module" });
    const jobs = new Jobs(downloads, (number, outcome) =>
      worker.postMessage({ type: "outcome", number, outcome }),
    );
    let lastTrouble = /** @type {?string} */ (null);

    /** @param {{texts: string[], trouble: string}} batch */
    const messages = ({ texts, trouble }) => {
      if (trouble === "taken") return taken();
      for (const message of texts.map((text) => JSON.parse(text))) {
        listener.received(message);
        if (message.type !== "board") continue;
        remember(message);
        if (message.game) keepStorage();
        const cell = standIn.clickFor(message);
        if (cell) send({ type: "command", name: "open", cell });
      }
      if (lastTrouble === null) {
        send = (message) => worker.postMessage({ type: "message", text: JSON.stringify(message) });
        standIn.progress.remove();
        listener.opened();
        jobs.prepare();
        navigator.serviceWorker?.register("service-worker.js").catch(() => {});
      }
      if (trouble !== lastTrouble) listener.trouble(STORAGE_TROUBLE[trouble] ?? "");
      lastTrouble = trouble;
    };

    worker.onmessage = ({ data }) => {
      if (data.type === "messages") messages(data);
      else if (data.type === "job") jobs.add(data.number, data.job);
      else if (data.type === "drop") jobs.drop(data.number);
      else crashed(data.text);
    };
    worker.onerror = (event) => crashed(event.message);
    stop = () => {
      worker.terminate();
      jobs.close();
    };
    worker.postMessage({ type: "start", downloads });
  };

  const crashed = (/** @type {unknown} */ error) => {
    console.error(error);
    fail("Sapper has stopped. Your moves are saved.");
  };
  start().catch(() => fail("Sapper could not be loaded. The first visit needs the network."));
  return (message) => send(message);
}

/**
 * Wait until this tab is the only one with the history. Where a page has no locks, the last tab to
 * start has it, and the others learn of that at their next save.
 * @param {Listener} listener
 * @param {() => void} taken Called if another tab takes over.
 * @returns {Promise<void>}
 */
function ownTheHistory(listener, taken) {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve();
    const waiting = new AbortController();
    let isOwner = false;
    const hold = () => {
      isOwner = true;
      clearTimeout(timer);
      listener.trouble();
      resolve();
      return new Promise(() => {});
    };
    const ask = (/** @type {LockOptions} */ options) =>
      navigator.locks.request("sapper", options, hold).catch((error) => {
        if (isOwner && !(options.signal && waiting.signal.aborted)) taken();
        else if (error.name === "SecurityError") hold();
      });
    const timer = setTimeout(() => {
      const button = h("button", {}, "Play here");
      button.onclick = () => {
        waiting.abort();
        ask({ steal: true });
      };
      listener.trouble("Sapper is open in another tab or window of this browser.", button);
    }, LOCK_PATIENCE_MS);
    ask({ signal: waiting.signal });
  });
}

/** Change to a version that has been fetched since the last visit. No game is open yet. */
async function takeNewVersion() {
  const waiting = (await navigator.serviceWorker?.getRegistration().catch(() => null))?.waiting;
  if (!waiting) return;
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  waiting.postMessage("take over");
  await new Promise((resolve) => setTimeout(resolve, 3000));
  navigator.serviceWorker.oncontrollerchange = null;
}

let hasAsked = false;

/** Ask the browser to keep the games for good, and say once if it will not. */
async function keepStorage() {
  if (hasAsked) return;
  hasAsked = true;
  if ((await navigator.storage?.persist().catch(() => false)) || remembered.getItem("warned"))
    return;
  remembered.setItem("warned", "yes");
  toast(
    "The browser may clear your games if it runs short of room. The settings can back them up.",
  );
}
