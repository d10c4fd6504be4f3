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
  /** One transaction follows another. */
  #saved = Promise.resolve("");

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
  save() {
    this.#saved = this.#saved.then(async () => {
      const places = [...this.#dirty];
      if (!this.#database || !places.length) return this.#trouble;
      this.#dirty.clear();
      const failure = await this.#store(this.#database, places).catch((error) => error);
      if (failure) for (const place of places) this.#dirty.add(place);
      if (this.#trouble !== "taken") {
        this.#trouble = !failure ? "" : failure.name === "QuotaExceededError" ? "full" : "refused";
      }
      return this.#trouble;
    });
    return this.#saved;
  }

  /** @param {IDBDatabase} database @param {number[]} places */
  async #store(database, places) {
    // Relaxed, it outlasts a killed browser without waiting for the disk.
    const options = /** @type {const} */ ({ durability: "relaxed" });
    const transaction = database.transaction(["blocks", "about"], "readwrite", options);
    const [blocks, about] = [transaction.objectStore("blocks"), transaction.objectStore("about")];
    const owner = about.get("owner");
    owner.onsuccess = () => {
      if (owner.result === this.#owner) return;
      this.#trouble = "taken";
      transaction.abort();
    };
    const stream = this.#fs.open(this.#path, "r");
    try {
      const { size } = this.#fs.stat(this.#path);
      for (const place of places.filter((it) => it * BLOCK < size)) {
        const block = new Uint8Array(Math.min(BLOCK, size - place * BLOCK));
        this.#fs.read(stream, block, 0, block.length, place * BLOCK);
        blocks.put(block, place);
      }
      blocks.delete(IDBKeyRange.lowerBound(Math.ceil(size / BLOCK)));
      about.put(size, "size");
    } catch (error) {
      transaction.abort(); // Or the blocks so far would be stored without the rest.
      throw error;
    } finally {
      this.#fs.close(stream);
    }
    return endOf(transaction);
  }
}
