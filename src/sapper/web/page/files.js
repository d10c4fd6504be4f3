/** Files and the clipboard, in both directions. */

/** @import { Send } from "./types.js" */
import { setPicture } from "./ask.js";
import { showDialog, toast } from "./dialog.js";
import { byId, h, hit, patch } from "./dom.js";

const LARGEST_MB = 60;

export class Files {
  #send;
  #chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
  /** Called when Python has read a file, with whether the next may follow. */
  #goOn = (/** @type {boolean} */ _more) => {};

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#chooser.addEventListener("change", () => {
      this.#take([...(this.#chooser.files ?? [])]);
      this.#chooser.value = "";
    });
    addEventListener("paste", (event) => {
      if (hit(event, "input, textarea") || !event.clipboardData) return;
      const text = event.clipboardData.getData("text");
      if (event.clipboardData.files.length) this.#take([...event.clipboardData.files]);
      else if (text.trim()) this.#ask(text);
    });
    addEventListener("dragover", (event) => {
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    addEventListener("drop", async (event) => {
      event.preventDefault();
      document.body.classList.remove("dropping");
      if (event.dataTransfer) this.#take(await filesIn(event.dataTransfer));
    });
  }

  /** Let the player choose files. @param {string} [accept] The kinds to offer. */
  choose(accept = "") {
    this.#chooser.accept = accept;
    this.#chooser.multiple = !accept;
    this.#chooser.click();
  }

  askForText() {
    const text =
      "Paste or type a board, a row to a line: digits for open cells, - for covered ones.";
    const options = [{ command: "read", label: "Read" }];
    showDialog(
      { title: "A board as text", text, options, entry: "", error: "", lines: 10 },
      (command, entry) => {
        if (command === "read" && entry.trim()) this.#ask(entry);
      },
    );
  }

  /** Python has read a file, or can read no more. @param {boolean} more */
  done(more) {
    this.#goOn(more);
  }

  /** @param {string} text */
  #ask(text) {
    if (text.length > LARGEST_MB * 1e6) toast(`That text has over ${LARGEST_MB} MB.`, "bad");
    else this.#send({ type: "ask", text });
  }

  /** Ask about a picture, or hand files to Python one at a time. @param {File[]} chosen */
  async #take(chosen) {
    const large = chosen.find((file) => file.size > LARGEST_MB * 1e6);
    if (large) toast(`${large.name} is over the limit of ${LARGEST_MB} MB.`, "bad");
    const files = chosen.filter((file) => file.size <= LARGEST_MB * 1e6);
    const alone = Number(files.length === 1);
    if (alone && /^image\/(?!svg)/.test(files[0].type)) {
      setPicture(files[0]);
      this.#send({ type: "ask", data: await base64(files[0]) });
      return;
    }
    const progress = toast("", "", true);
    let wanted = true;
    progress.onclick = (event) => {
      if (!hit(event, "button")) return;
      wanted = false;
      this.done(false);
    };
    for (const [place, file] of files.entries()) {
      patch(
        progress,
        "Importing",
        h("progress", { max: files.length, value: place }),
        h("button", {}, "Cancel"),
      );
      const data = await base64(file).catch(() => "");
      if (!wanted) break;
      this.#send({ type: "file", name: file.name, saved: file.lastModified / 1000, alone, data });
      if (!(await new Promise((resolve) => (this.#goOn = resolve)))) break;
    }
    progress.remove();
    this.#send({ type: "files_end" });
  }
}

/** Return the files that were dropped, with those in any folders. @param {DataTransfer} dropped */
async function filesIn(dropped) {
  const entries = [...dropped.items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return [...dropped.files];
  /** @type {File[]} */
  const files = [];
  for (const entry of entries) {
    if (!entry || entry.name.startsWith(".")) continue;
    if (entry.isFile) {
      files.push(
        await new Promise((resolve) => /** @type {FileSystemFileEntry} */ (entry).file(resolve)),
      );
      continue;
    }
    // A folder gives its entries a hundred at a time. The loop above goes on through them.
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    for (let more = true; more; ) {
      const batch = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
      entries.push(...batch);
      more = batch.length > 0;
    }
  }
  return files;
}

/** @param {Blob} file @returns {Promise<string>} */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",").at(-1) ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/** Have the browser save a file. @param {{name: string, data: string}} file */
export function download({ name, data }) {
  const href = URL.createObjectURL(
    new Blob([Uint8Array.from(atob(data), (it) => it.charCodeAt(0))]),
  );
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Put text on the clipboard; or, where the browser does not allow that, show it. @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    const words = "The browser does not let Sapper copy this by itself.";
    showDialog({ title: "Copy this", text: words, options: [], entry: text, error: "" }, () => {});
  }
}
