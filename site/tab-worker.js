/**
 * The worker that runs the tab. What Python sends is held back until the history is stored, so a
 * move that is on the screen has been saved.
 */

import { HOME, startPython } from "./python.js";
import { StoredFile } from "./storage.js";

/** @type {any} */
let tab;
/** @type {any} */
let worker;
/** @type {StoredFile} */
let history;
/** @type {string[]} */
const outbox = [];
let timer = 0;
let tickDue = Infinity;

/** @type {Record<string, (data: any) => unknown>} */
const HANDLERS = {
  async start({ downloads }) {
    const stored = StoredFile.load();
    const { pyodide, runtime } = await startPython(downloads);
    history = await stored;
    history.mount(pyodide.FS, `${HOME}/history.db`);
    worker = runtime.SecondWorker(
      (/** @type {number} */ number, /** @type {any} */ job) =>
        postMessage({ type: "job", number, job: job.toJs() }),
      (/** @type {number} */ number) => postMessage({ type: "drop", number }),
    );
    tab = runtime.open_tab((/** @type {string} */ text) => outbox.push(text), worker);
  },
  message: ({ text }) => tab.receive(text),
  outcome: ({ number, outcome }) => worker.finish(number, outcome),
  tick: () => tab.tick(),
};

/** @param {{type: string}} data */
async function handle(data) {
  try {
    await HANDLERS[data.type](data);
  } catch (error) {
    postMessage({ type: "crash", text: `${error}` });
    return;
  }
  const texts = outbox.splice(0);
  history.save().then((trouble) => postMessage({ type: "messages", texts, trouble }));
  const wait = 1000 * tab.tick_seconds;
  if (data.type === "tick" || performance.now() + wait < tickDue) {
    clearTimeout(timer);
    tickDue = performance.now() + wait;
    timer = setTimeout(() => handle({ type: "tick" }), wait);
  }
}

addEventListener("message", (event) => handle(event.data));
