// Choosing two of several. A third choice takes the place of the first.

import { all, keepUp } from "./dom.js";

/** @type {HTMLInputElement[]} */
let chosen = [];

export function checkPair() {
  const checked = /** @type {HTMLInputElement[]} */ (all("[data-pair]:checked"));
  chosen = [...chosen.filter((box) => checked.includes(box)), ...checked.filter((box) => !chosen.includes(box))];
  for (const oldest of chosen.splice(0, chosen.length - 2)) oldest.checked = false;
  all("[data-needs-pair]").forEach((button) => button.toggleAttribute("disabled", chosen.length !== 2));
}

export function enablePairs() {
  keepUp(checkPair);
  document.addEventListener("change", checkPair);
}
