// A name that has been typed once is not asked for again, even before the server has heard it.

import { all, keepUp, onEachPage, within } from "./dom.js";
import { recall } from "./storage.js";

const FIELD = "input[name=name]:not([type=hidden])";
/** @type {string | undefined} */
let typed;

const fields = () => /** @type {HTMLInputElement[]} */ (all(FIELD));

function spread() {
  if (typed === undefined) return;
  for (const field of fields()) if (field.value !== typed) field.value = typed;
  for (const link of all("[data-takes-name]")) {
    if (link instanceof HTMLAnchorElement) link.href = link.href.replace(/(\?name=.*)?$/, `?${new URLSearchParams({ name: typed })}`);
  }
}

export function enableName() {
  onEachPage(() => {
    typed = undefined;
    const carried = new URLSearchParams(location.href.split("?").pop()).get("name");
    // The offline page keeps the name in the browser's storage.
    for (const field of fields()) field.value ||= carried ?? recall("name");
  });
  keepUp(spread);
  document.addEventListener("input", (event) => {
    const field = within(event, FIELD);
    if (field instanceof HTMLInputElement) typed = field.value;
    spread();
  });
}
