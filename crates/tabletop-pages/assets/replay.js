// Stepping through a replay. Each press counts, however slowly the pages come.

import { byId, onEachPage, parse, toast, within } from "./dom.js";
import { morph } from "./morph.js";
import { site } from "./site.js";

/** @type {Record<string, number>} */
const STEPS = { first: -Infinity, previous: -1, next: 1, last: Infinity, ArrowLeft: -1, ArrowRight: 1 };

const shownStep = () => Number(byId("steps")?.dataset.step);

/** @param {number} step */
const addressOf = (step) => byId("first")?.getAttribute("href")?.replace(/step=\d+/, `step=${step}`) ?? "";

export function enableReplay() {
  let wanted = 0;
  let isLoading = false;
  onEachPage(() => (wanted = shownStep()));

  /** @param {number} steps */
  async function go(steps) {
    wanted = Math.max(1, Math.min(Number(byId("steps")?.dataset.last), wanted + steps));
    if (isLoading) return;
    isLoading = true;
    const shown = byId("page");
    while (shown?.isConnected && wanted !== shownStep()) {
      const reply = await site.request(addressOf(wanted));
      if (!shown.isConnected) break;
      const page = parse(reply?.text ?? "").getElementById("page");
      if (page) morph(page);
      else {
        toast("The server cannot be reached.");
        wanted = shownStep();
      }
    }
    isLoading = false;
    if (shown?.isConnected) history.replaceState(history.state, "", addressOf(wanted));
  }

  document.addEventListener("click", (event) => {
    const link = within(event, "#steps a");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(STEPS[link.id]);
  });
  document.addEventListener("keydown", (event) => {
    if (byId("steps") && event.key in STEPS && !event.altKey && !event.metaKey) go(STEPS[event.key]);
  });
}
