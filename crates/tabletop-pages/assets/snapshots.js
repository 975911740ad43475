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
/** The latest snapshot, while an earlier game's result is shown instead.
 * @type {HTMLElement | undefined} */
let held;
/** The result that the person has chosen to leave.
 * @type {Element | null} */
let leftResult = null;

/** @param {ParentNode} page */
const rollOf = (page) => page.querySelector("[data-roll]")?.getAttribute("data-roll");

/** Whether the person is still at this snapshot's table. @param {HTMLElement} page */
const isOpen = (page) => page.dataset.table === byId("page")?.dataset.table;

/** Someone who makes their next move has finished reading. */
const ownMove = () => new Promise((resolve) => document.addEventListener("sending", resolve, { once: true }));

/**
 * When someone else goes on, a result stays on the screen with a call to the next game.
 * Gives whether that is so.
 * @param {HTMLElement} page
 */
function holdResult(page) {
  const result = document.querySelector(".result");
  const shownGame = result?.id.replace("result-", "");
  const call = page.querySelector("template")?.content.firstElementChild;
  const isHeld = call && result !== leftResult && Number(page.dataset.ownGame) > Number(shownGame);
  held = isHeld ? page : undefined;
  if (!isHeld) return false;
  call.querySelector("[data-shown-game]")?.replaceChildren(shownGame ?? "");
  morphPart(call);
  morphPart(page.querySelector("#menu") ?? call);
  document.title = page.dataset.title ?? document.title;
  document.dispatchEvent(new Event("morphed"));
  return true;
}

/** @param {HTMLElement} page */
function show(page) {
  waiting.push(page);
  if (!isShowing) showInOrder();
}

document.addEventListener("sent", (event) => {
  if (!(event instanceof CustomEvent && event.detail.action.endsWith("/again"))) return;
  leftResult = document.querySelector(".result");
  if (held && waiting.length === 0) show(held);
});

async function showInOrder() {
  isShowing = true;
  for (let page = waiting.shift(); page; page = waiting.shift()) {
    if (!isOpen(page) || holdResult(page)) continue;
    const stage = page.querySelector("[data-roll]");
    const isNewRoll = stage && rollOf(page) !== rollOf(document) && !document.hidden && waiting.length < BACKLOG;
    if (isNewRoll && !prefersStillness()) {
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
  show(page);
}
