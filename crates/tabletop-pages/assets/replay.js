// Stepping through a replay. Each press counts, however slowly the pages come.

import { byId, parse, toast, within } from "./dom.js";
import { morph } from "./morph.js";
import { request } from "./request.js";

/** @type {Record<string, number>} */
const STEPS = { first: -Infinity, previous: -1, next: 1, last: Infinity, ArrowLeft: -1, ArrowRight: 1 };

const shownStep = () => Number(byId("steps")?.dataset.step);

export function enableReplay() {
  let wanted = shownStep();
  let isLoading = false;

  /** @param {number} steps */
  async function go(steps) {
    wanted = Math.max(1, Math.min(Number(byId("steps")?.dataset.last), wanted + steps));
    if (isLoading) return;
    isLoading = true;
    const url = new URL(location.href);
    while (wanted !== shownStep()) {
      url.searchParams.set("step", String(wanted));
      const page = parse((await request(url.href))?.text ?? "").getElementById("page");
      if (page) morph(page);
      else {
        toast("The server cannot be reached.");
        wanted = shownStep();
      }
    }
    isLoading = false;
    history.replaceState(null, "", url);
  }

  document.addEventListener("click", (event) => {
    const link = within(event, "#steps a");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(STEPS[link.id]);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key in STEPS && !event.altKey && !event.metaKey) go(STEPS[event.key]);
  });
}
