/** What comes up over a screen: a dialog, which waits for an answer, or a toast, which does not. */

/** @import { Dialog } from "./types.js" */
import { byId, h } from "./dom.js";

const TOAST_MS = 6000;
const MOST_TOASTS = 3;

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/**
 * Ask a question. Escape and Cancel give the command `cancel`.
 * @param {Dialog & {lines?: number}} question With `lines`, its entry has room for so many.
 * @param {(command: string, entry: string) => void} answered
 */
export function showDialog({ title, text, options, entry, error, lines }, answered) {
  const about = { "aria-labelledby": "dialog-title", spellcheck: "false", autocapitalize: "off" };
  const field = /** @type {HTMLInputElement} */ (
    lines
      ? h("textarea", { ...about, rows: lines, wrap: "off" })
      : h("input", { ...about, type: "text" })
  );
  field.value = entry ?? "";
  const buttons = options.map((it, place) =>
    h(`button${place ? "" : ".main"}`, { value: it.command }, it.label),
  );
  const form = h(
    "form",
    {},
    h("h2", { id: "dialog-title" }, title),
    h("p", {}, text),
    entry != null && field,
    error && h("p.bad", { role: "alert" }, error),
    h(
      "div.buttons",
      {},
      buttons,
      h("button", { value: "cancel" }, options.length ? "Cancel" : "Close"),
    ),
  );
  const answer = (/** @type {Event} */ event, command = "cancel") => {
    event.preventDefault();
    dialog.close();
    answered(command, field.value);
  };
  form.onsubmit = (event) =>
    answer(event, /** @type {HTMLButtonElement} */ (event.submitter).value);
  dialog.oncancel = answer;
  dialog.replaceChildren(form);
  if (!dialog.open) dialog.showModal();
  field.select();
}

export function closeDialog() {
  dialog.close();
}

/**
 * Show a line, and return its element. One that `stays` is the caller's to remove.
 * @param {string} text
 */
export function toast(text, tone = "", stays = false) {
  const toasts = byId("toasts");
  const element = h(`div.toast.${tone}`, {}, text);
  toasts.append(element);
  if (toasts.children.length > MOST_TOASTS) toasts.firstChild?.remove();
  if (!stays) {
    element.onclick = () => element.remove();
    setTimeout(() => element.remove(), TOAST_MS + 30 * text.length);
  }
  return element;
}
