/** The queue of slow work. A job that is no longer wanted is stopped by ending its worker. */

/** @import { Downloads } from "./python.js" */

// Most dropped jobs end within this time, which is less than a new worker takes to start.
const GRACE_MS = 1500;

export class Jobs {
  /** @type {{number: number, job: Uint8Array}[]} The first is under way. */
  #queue = [];
  /** @type {?Worker} */
  #worker = null;
  #downloads;
  #finished;

  /**
   * @param {Downloads} downloads
   * @param {(number: number, outcome: Uint8Array | string) => void} finished Called for each job.
   */
  constructor(downloads, finished) {
    this.#downloads = downloads;
    this.#finished = finished;
  }

  /** @param {number} number @param {Uint8Array} job */
  add(number, job) {
    if (this.#queue.push({ number, job }) === 1) this.#next();
  }

  /** @param {number} number */
  drop(number) {
    const place = this.#queue.findIndex((it) => it.number === number);
    if (place > 0) this.#finished(this.#queue.splice(place, 1)[0].number, "it was given up");
    if (place !== 0) return;
    setTimeout(() => {
      if (this.#queue[0]?.number !== number) return;
      this.#stopWorker();
      this.#end("it was given up");
    }, GRACE_MS);
  }

  close() {
    this.#queue = [];
    this.#stopWorker();
  }

  /** Start the worker, if none is running. */
  prepare() {
    if (this.#worker) return this.#worker;
    const worker = new Worker(new URL("job-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => this.#end(event.data);
    worker.onerror = () => {
      this.#stopWorker();
      this.#end("the solver's worker stopped");
    };
    worker.postMessage({ downloads: this.#downloads });
    this.#worker = worker;
    return worker;
  }

  #stopWorker() {
    this.#worker?.terminate();
    this.#worker = null;
  }

  #next() {
    if (this.#queue.length) this.prepare().postMessage({ job: this.#queue[0].job });
  }

  /** @param {Uint8Array | string} outcome */
  #end(outcome) {
    const ended = this.#queue.shift();
    if (ended) this.#finished(ended.number, outcome);
    this.#next();
  }
}
