// Showing a table's snapshots in order, with time to see each roll of the dice.

import { byId, parse, pause, prefersStillness } from "./dom.js";
import { morph, morphPart } from "./morph.js";

const ROLLING_MS = 1200;
const READING_MS = 1500;
/** With more snapshots waiting than this, the page catches up instead of showing each roll. */
const BACKLOG = 8;

/** @type {HTMLElement[]} */
const waiting = [];
export let isShowing = false;
let lastSnapshot = "";

/** @param {ParentNode} page */
const rollOf = (page) => page.querySelector("[data-roll]")?.getAttribute("data-roll");

/** Whether the person is still at this snapshot's table. @param {HTMLElement} page */
const isOpen = (page) => page.dataset.table === byId("page")?.dataset.table;

/** Someone who makes their next move has finished reading. */
const ownMove = () => new Promise((resolve) => document.addEventListener("sending", resolve, { once: true }));

async function showInOrder() {
  isShowing = true;
  for (let page = waiting.shift(); page; page = waiting.shift()) {
    const stage = page.querySelector("[data-roll]");
    const isNewRoll = stage && rollOf(page) !== rollOf(document) && !document.hidden && waiting.length < BACKLOG;
    if (isNewRoll && isOpen(page) && !prefersStillness()) {
      morphPart(stage);
      await pause(ROLLING_MS);
    }
    if (isOpen(page)) morph(page);
    if (isNewRoll) await Promise.race([pause(READING_MS), ownMove()]);
  }
  isShowing = false;
}

/** @param {string} snapshot */
export function receive(snapshot) {
  const page = snapshot === lastSnapshot ? null : parse(snapshot).getElementById("page");
  if (!page || !isOpen(page)) return;
  lastSnapshot = snapshot;
  // After the server is upgraded, its pages need its new styles and scripts.
  if (page.dataset.version !== byId("page")?.dataset.version) return location.reload();
  waiting.push(page);
  if (!isShowing) showInOrder();
}
