// Keeping in touch: a socket, and plain requests whenever that is down.
import { address, part } from "./dom.js";

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {string} campaign
 * @property {string} clock
 * @property {Record<string, import("./dom.js").Pieces>} regions
 * @property {boolean} earlier
 * @property {boolean} real_dice
 * @property {string} trouble
 * @property {string} run
 * @property {number} session
 * @property {number} sessions
 * @property {number} count
 */

const SILENCE = 9000; // two heartbeats missed
const RETRY = 2000;

/**
 * The socket leaves out the HTML of whatever it has sent before.
 * @param {Screen} screen
 * @param {Screen | undefined} before
 */
function whole(screen, before) {
  for (const [name, pieces] of Object.entries(screen.regions)) {
    const had = new Map(before?.regions[name]);
    for (const piece of pieces) piece[1] ||= had.get(piece[0]) ?? "";
  }
  return screen;
}

/** @param {(screen: Screen) => void} show */
export function watch(show) {
  let heard = Date.now();
  let trouble = "";
  /** @type {WebSocket | undefined} */
  let socket;
  let opened = 0;

  /** @param {boolean} inTouch */
  function say(inTouch) {
    const text = inTouch ? trouble : "Out of touch. What you see may be old.";
    part("state").textContent = inTouch ? "Live" : "Out of touch";
    part("state").className = inTouch ? "outcome" : "alarm";
    if (part("trouble").textContent !== text) part("trouble").textContent = text;
  }

  /** @param {Screen | null} screen */
  function hear(screen) {
    heard = Date.now();
    trouble = screen?.trouble ?? trouble;
    say(true);
    if (screen) show(screen);
  }

  function connect() {
    const url = address("live");
    url.protocol = url.protocol.replace("http", "ws");
    const own = new WebSocket(url);
    /** @type {Screen | undefined} */
    let last;
    [socket, opened] = [own, Date.now()];
    own.onmessage = (message) => {
      if (socket !== own) return;
      const screen = JSON.parse(message.data);
      last = screen ? whole(screen, last) : last;
      opened = Date.now();
      hear(screen);
    };
    own.onclose = () => socket === own && ask();
  }

  async function ask() {
    try {
      const answer = await fetch(address("frame"), { signal: AbortSignal.timeout(SILENCE) });
      if (answer.status === 403) location.reload(); // to the page that says that the link has ended
      if (!answer.ok) return say(false);
      const screen = await answer.json();
      if (socket?.readyState !== WebSocket.OPEN) hear(screen);
    } catch {
      if (socket?.readyState !== WebSocket.OPEN) say(false);
    }
  }

  function check() {
    if (Date.now() - heard > SILENCE) say(false);
    if (socket?.readyState === WebSocket.CLOSED || Date.now() - opened > SILENCE) {
      socket?.close();
      connect();
    }
  }

  connect();
  setInterval(check, RETRY);
  document.addEventListener("visibilitychange", check);
}
