// Following a table: by its socket, or by asking again and again while that cannot connect.

import { byId, parse, prefersStillness } from "./dom.js";
import { morph, morphPart } from "./morph.js";
import { pause, request } from "./request.js";
import { stayConnected } from "./socket.js";

const POLL_MS = 1200;
const ROLLING_MS = 1200;
const READING_MS = 1500;
/** With more snapshots waiting than this, the page catches up instead of showing each roll. */
const BACKLOG = 8;

/** @type {HTMLElement[]} */
const waiting = [];
let isShowing = false;
let lastSnapshot = "";

/** @param {ParentNode} page */
const rollOf = (page) => page.querySelector("[data-roll]")?.getAttribute("data-roll");

/** Someone who makes their next move has finished reading. */
const ownMove = () => new Promise((resolve) => document.addEventListener("sending", resolve, { once: true }));

async function showInOrder() {
  isShowing = true;
  for (let page = waiting.shift(); page; page = waiting.shift()) {
    const stage = page.querySelector("[data-roll]");
    const isNewRoll = stage && rollOf(page) !== rollOf(document) && !document.hidden && waiting.length < BACKLOG;
    if (isNewRoll && !prefersStillness()) {
      morphPart(stage);
      await pause(ROLLING_MS);
    }
    morph(page);
    if (isNewRoll) await Promise.race([pause(READING_MS), ownMove()]);
  }
  isShowing = false;
}

/** @param {string} snapshot */
function receive(snapshot) {
  const page = snapshot === lastSnapshot ? null : parse(snapshot).getElementById("page");
  if (!page) return;
  lastSnapshot = snapshot;
  // After the server is upgraded, its pages need its new styles and scripts.
  if (page.dataset.version !== byId("page")?.dataset.version) return location.reload();
  waiting.push(page);
  if (!isShowing) showInOrder();
}

/** @param {string} table Its address. */
export function follow(table) {
  let isConnected = false;
  let heard = 0;

  async function poll() {
    const ticket = ++heard;
    const reply = await request(`${table}?poll`);
    // Anything that has been heard or asked for since is newer.
    if (ticket !== heard) return;
    byId("offline")?.toggleAttribute("hidden", reply?.response.ok === true);
    if (reply?.response.ok) receive(reply.text);
  }

  async function pollWhileDisconnected() {
    for (;;) {
      await pause(POLL_MS);
      if (!isConnected) await poll();
    }
  }

  const reconnect = stayConnected(`${table}/live`, () => (isConnected = false), (snapshot) => {
    isConnected = true;
    heard++;
    byId("offline")?.toggleAttribute("hidden", true);
    receive(snapshot);
  });
  pollWhileDisconnected();

  document.addEventListener("sent", async () => {
    if (!isConnected) return poll();
    // A socket that does not bring the result of a move only looks open.
    await pause(2 * POLL_MS);
    if (isConnected && !isShowing && document.querySelector("[data-sending]")) reconnect();
  });
}
