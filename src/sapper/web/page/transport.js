/** The way to Python: a WebSocket to the local server. The static site has another in its place. */

/** @import { Listener, Send } from "./types.js" */
import { h } from "./dom.js";
import { remembered } from "./memory.js";

const RETRY_MS = 700;
const NO_HANDSHAKE = 1006;
const TOO_MANY_TABS = 1013;

/**
 * Connect, and go on trying whenever the connection is lost.
 * @param {Listener} listener
 * @returns {Send}
 */
export function connect(listener) {
  /** @type {WebSocket} */
  let socket;
  const open = () => {
    const protocols = ["sapper", remembered.getItem("token") ?? "none"];
    socket = new WebSocket(`ws://${location.host}/socket`, protocols);
    socket.onmessage = (first) => {
      socket.onmessage = (event) => listener.received(JSON.parse(event.data));
      listener.trouble();
      listener.received(JSON.parse(first.data));
      listener.opened();
    };
    socket.onclose = async (event) => {
      listener.closed();
      listener.trouble(...(await explain(event)));
      setTimeout(open, RETRY_MS);
    };
  };
  takeToken();
  addEventListener("hashchange", takeToken);
  // A page that is kept for the Back button must not hold on to its game.
  addEventListener("pagehide", () => socket.close());
  open();
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
}

/** Move the token out of the address, to where other tabs and later visits find it. */
function takeToken() {
  const token = /^#token=(\w+)$/.exec(location.hash)?.[1];
  if (token) {
    remembered.setItem("token", token);
    history.replaceState(null, "", "#/play");
  }
}

/**
 * A page is not told why it was refused. If the server still has its files, it was the token.
 * @param {CloseEvent} event
 */
async function explain({ code, reason }) {
  const command = h("code", {}, "sapper web");
  if (code === TOO_MANY_TABS) return [`${reason}. Close one, and this one goes on.`];
  if (code === NO_HANDSHAKE && (await fetch("icon.svg").catch(() => null))) {
    return ["This address lacks its token. Open the one that ", command, " prints."];
  }
  return ["The server is gone. Your moves are saved. Start ", command, " again to go on here."];
}
