/**
 * The history, kept in IndexedDB as blocks of its file. Only the blocks that SQLite has written are
 * stored, all in one transaction, so a move costs the same in any history and is never half saved.
 */

const BLOCK = 8192;

/** @param {IDBRequest} request @returns {Promise<any>} */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction @returns {Promise<?DOMException>} Why it failed, if it did. */
function endOf(transaction) {
  return new Promise((resolve) => {
    transaction.oncomplete = () => resolve(null);
    transaction.onabort = () => resolve(transaction.error ?? new DOMException("", "AbortError"));
  });
}

export class StoredFile {
  /** @type {?IDBDatabase} None if the browser refuses it. */
  #database = null;
  /** Only the last tab to have loaded the file may store it. */
  #owner = Math.random();
  #content = new Uint8Array();
  /** @type {Set<number>} The blocks that have changed. */
  #dirty = new Set();
  /** @type {any} */
  #fs;
  #path = "";
  #trouble = "refused";

  static async load() {
    const file = new StoredFile();
    await file.#load().catch(() => {});
    return file;
  }

  async #load() {
    const request = indexedDB.open("sapper", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("blocks");
      request.result.createObjectStore("about");
    };
    /** @type {IDBDatabase} */
    const database = await answerTo(request);
    const transaction = database.transaction(["blocks", "about"], "readwrite");
    const [blocks, about] = [transaction.objectStore("blocks"), transaction.objectStore("about")];
    about.put(this.#owner, "owner");
    const asked = [blocks.getAllKeys(), blocks.getAll(), about.get("size")].map(answerTo);
    const [places, parts, size] = await Promise.all(asked);
    this.#content = new Uint8Array(size ?? 0);
    for (const [at, place] of places.entries()) this.#content.set(parts[at], place * BLOCK);
    [this.#database, this.#trouble] = [database, ""];
  }

  /** Put the file into Emscripten's file system, and note each write to it. @param {any} fs @param {string} path */
  mount(fs, path) {
    [this.#fs, this.#path] = [fs, path];
    if (this.#content.length) fs.writeFile(path, this.#content, { canOwn: true });
    this.#content = new Uint8Array();
    const write = fs.write;
    fs.write = (/** @type {any[]} */ ...given) => {
      const [stream, , , length, position] = given;
      const start = position ?? stream.position;
      for (
        let place = Math.floor(start / BLOCK);
        stream.path === path && place * BLOCK < start + length;
        place++
      ) {
        this.#dirty.add(place);
      }
      return write(...given);
    };
  }

  /**
   * Store what has changed. What could not be stored is tried again the next time.
   * @returns {Promise<string>} Nothing; or `full`, `refused`, or `taken` by another tab.
   */
  async save() {
    if (!this.#database || !this.#dirty.size) return this.#trouble;
    const failure = await this.#store(this.#database).catch((error) => error);
    if (this.#trouble !== "taken") {
      this.#trouble = !failure ? "" : failure.name === "QuotaExceededError" ? "full" : "refused";
    }
    return this.#trouble;
  }

  /** @param {IDBDatabase} database */
  async #store(database) {
    /** @type {number[]} */
    let places = [];
    const transaction = database.transaction(["blocks", "about"], "readwrite");
    const [blocks, about] = [transaction.objectStore("blocks"), transaction.objectStore("about")];
    about.get("owner").onsuccess = ({ target }) => {
      if (/** @type {IDBRequest} */ (target).result !== this.#owner) {
        this.#trouble = "taken";
        transaction.abort();
        return;
      }
      // By now every earlier transaction has ended, and has given back what it could not store.
      places = [...this.#dirty];
      this.#dirty.clear();
      const { size } = this.#fs.stat(this.#path);
      for (const place of places.filter((it) => it * BLOCK < size)) {
        const block = new Uint8Array(Math.min(BLOCK, size - place * BLOCK));
        const stream = this.#fs.open(this.#path, "r");
        this.#fs.read(stream, block, 0, block.length, place * BLOCK);
        this.#fs.close(stream);
        blocks.put(block, place);
      }
      blocks.delete(IDBKeyRange.lowerBound(Math.ceil(size / BLOCK)));
      about.put(size, "size");
    };
    const failure = await endOf(transaction);
    if (failure) for (const place of places) this.#dirty.add(place);
    return failure;
  }
}
