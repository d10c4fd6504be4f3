/** The screen of any activity: it draws views, and turns what the player does into commands. */

/** @import { Cell, Send, Settings, View } from "./types.js" */
import { drawPicture, signButtons, sourceButtons } from "./ask.js";
import { Board } from "./board.js";
import { closeDialog, showDialog } from "./dialog.js";
import { byId, hit, patch } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { listenToMouse } from "./mouse.js";
import { actionButtons, noticeParagraphs, presetButtons, statusBar, timeline } from "./panel.js";
import { listenToTouch } from "./touch.js";

const LARGEST_CELL = 52;
const LARGEST_IN_A_LESSON = 76;

export class Activity {
  /** @type {?View} The one on the screen. */
  view = null;
  /** @type {?Cell} The cell under the mouse. */
  pointed = null;
  /** The command that the next choice of a cell gives, in place of a move. */
  aim = "";
  /** Whether a tap flags, and a long press opens. */
  flagging = false;
  /** Whether all the actions are shown, and not only the first few. */
  expanded = false;
  /** @type {Settings} */
  settings = { theme: "system", longPress: 200, upright: true, keys: {}, editorKeys: {} };
  #root = byId("activity");
  /** What each part was last drawn from, so that a move redraws only what it changed. */
  #drawn = new Map();

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.board = new Board((rows, cols) => send({ type: "window", rows, cols }));
    for (const listen of [listenToMouse, listenToTouch, listenToKeys]) listen(this);
    new ResizeObserver(() => this.view && this.#fit()).observe(this.#root);
    // A view that comes between a press and its release may give the button another command.
    let pressed = "";
    this.#root.addEventListener("mousedown", (event) => {
      pressed = hit(event, "[data-command]")?.dataset.command ?? "";
    });
    this.#root.addEventListener("click", (event) => {
      const command = hit(event, "[data-command]")?.dataset.command;
      if (command) this.#pressed((event.detail > 0 && pressed) || command, event);
    });
    this.#root.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement) this.command(`seek ${target.value}`);
    });
    document.addEventListener("visibilitychange", () => {
      if (this.view) this.command(document.hidden ? "hide" : "show");
    });
  }

  /** The action of each key. */
  get keys() {
    return this.view?.role === "ask" ? this.settings.editorKeys : this.settings.keys;
  }

  /**
   * Give a command. What follows its name, after a space, is its value.
   * @param {string} command
   * @param {?Cell} [cell]
   * @param {{timeStamp: number}} [event]
   */
  command(command, cell = null, event = undefined) {
    const [, name, value] = /^(\S*) ?(.*)$/s.exec(command) ?? [];
    if (name === "zoom") {
      if (this.board.size < 40) this.board.zoomTo(this.board.size * 1.5);
      else this.#fit();
    } else if (name === "back" && this.aim) {
      this.aim = "";
      this.#drawParts();
    } else {
      this.send({ type: "command", name, cell, value, at: event && event.timeStamp / 1000 });
    }
  }

  /**
   * Act on a cell that a finger has tapped or held.
   * @param {Cell} cell
   * @param {boolean} held
   * @param {{timeStamp: number}} event
   */
  tap(cell, held, event) {
    const isGame = this.view?.role !== "ask" && this.view?.state !== "paused";
    const waits = this.view?.actions.some((action) => action.main);
    const isNumber = /\d/.test(this.board.look(cell)?.sign ?? "");
    const flags = held !== (this.flagging && isGame);
    const move = waits ? "open" : isNumber && isGame ? "chord" : flags ? "flag" : "open";
    this.command((!held && this.aim) || move, cell, event);
    if (this.aim !== "pencil") this.aim = "";
    this.#collapse();
    this.#drawParts();
  }

  /** @param {View} view */
  draw(view) {
    const before = this.view?.visit === view.visit ? this.view : null;
    this.view = view;
    if (!before) {
      [this.aim, this.expanded, this.pointed, this.#root.hidden] = ["", false, null, false];
      byId("activity-title").textContent = view.title;
    }
    const pictureChanged = drawPicture(view);
    const classes = [
      !byId("picture").hidden && "pictured",
      view.role,
      view.state,
      ...view.cut.map((edge) => `cut-${edge}`),
    ];
    this.#root.className = classes.filter(Boolean).join(" ");
    this.#drawParts();
    const isNew = `${view.board}` !== `${before?.board}` || pictureChanged;
    if (isNew) {
      const largest = view.role === "learn" ? LARGEST_IN_A_LESSON : LARGEST_CELL;
      const mayTurn = this.settings.upright && /play/.test(view.role);
      this.board.reset(view.board.slice(1), {
        mayTurn,
        largest,
        refitted: !before || pictureChanged,
        tight: !byId("picture").hidden,
      });
      if (view.cursor) this.board.centre(view.cursor);
    }
    this.board.paint(view);
    this.board.drawTrail(view.trail);
    this.#follow(view, isNew ? null : before);
    if (!before) this.board.focus();
    if (view.dialog && this.#hasChanged("dialog", view.dialog)) {
      showDialog(view.dialog, (command, value) => {
        this.#drawn.delete("dialog");
        this.command(`${command} ${value}`);
      });
    }
  }

  /** Make way for a page. */
  hide() {
    [this.view, this.#root.hidden] = [null, true];
    if (this.#drawn.delete("dialog")) closeDialog();
  }

  /** Put the further actions away, where they cover the notices. */
  #collapse() {
    this.expanded &&= getComputedStyle(byId("actions")).position !== "absolute";
  }

  #fit() {
    this.board.fit();
    if (this.view?.cursor) this.board.reveal([this.view.cursor]);
  }

  /** Scroll to new marks, or to a cursor that the pointer has not moved. @param {View} view @param {?View} before */
  #follow({ focus, cursor, role }, before) {
    if (focus.length && `${focus}` !== `${before?.focus}`) this.board.reveal(focus);
    if (`${cursor}` === `${before?.cursor}`) return;
    if (cursor && (role === "replay" || document.body.classList.contains("by-keys")))
      this.board.reveal([cursor]);
    this.board.setCursor(cursor);
  }

  #drawParts() {
    const { view, aim, flagging, expanded, keys } = this;
    if (!view) return;
    const { status, clock, state, role, notices, actions, cut, playing, risks, presets } = view;
    /** @type {[string, unknown[], () => (HTMLElement | boolean)[]][]} */
    const parts = [
      ["status", [status, clock, state, role], () => statusBar(view)],
      [
        "notices",
        [notices, aim],
        () =>
          noticeParagraphs(
            notices,
            actions.find((it) => it.command === aim),
          ),
      ],
      [
        "actions",
        [actions, aim, flagging, expanded, role, risks, state, keys],
        () => actionButtons(view, this),
      ],
      [
        "source",
        [role, cut, presets],
        () => (role === "ask" ? sourceButtons(cut) : presetButtons(view)),
      ],
      [
        "under",
        [role, status.timeline, playing],
        () => (role === "ask" ? signButtons() : timeline(view)),
      ],
    ];
    for (const [id, data, make] of parts) {
      if (!this.#hasChanged(id, data)) continue;
      patch(byId(id), make());
      byId(id).scrollTop = 0;
    }
    byId("actions").classList.toggle("expanded", expanded);
    byId("field").classList.toggle("flagging", flagging && role !== "ask" && role !== "replay");
  }

  /** @param {string} part @param {unknown} data */
  #hasChanged(part, data) {
    const [before, now] = [this.#drawn.get(part), JSON.stringify(data)];
    this.#drawn.set(part, now);
    return before !== now;
  }

  /** @param {string} command @param {MouseEvent} event */
  #pressed(command, event) {
    const byPointer = event.detail > 0;
    if (command === "rest") this.expanded = !this.expanded;
    else this.#collapse();
    if (command === "mode") this.flagging = !this.flagging;
    else if (byPointer && this.view?.actions.some((it) => it.aimed && it.command === command)) {
      this.aim = this.aim === command ? "" : command;
    } else if (command !== "rest") this.command(command, null, event);
    this.#drawParts();
    // Or Space, which opens a cell, would press this button again.
    if (byPointer) this.board.focus();
  }
}
