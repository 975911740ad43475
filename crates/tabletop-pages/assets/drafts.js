// Keeping a half-made move through a reload.

import { all, byId, onEachPage } from "./dom.js";
import { checkPair } from "./pairs.js";
import { arrangeAs } from "./sortable.js";
import { recall, remember } from "./storage.js";

const inputs = (/** @type {string} */ selector) => /** @type {HTMLInputElement[]} */ (all(selector));

/** The table, and an id that is new for each prompt and for its hint. */
const subject = () => `${byId("page")?.dataset.table} ${document.querySelector(".sortable, [data-pair]")?.id}`;

function save() {
  const values = inputs(".sortable input, [data-pair]:checked").map((input) => input.value);
  remember("draft", [subject(), ...values].join("\n"), "sessionStorage");
}

function restore() {
  const [saved, ...values] = recall("draft", "sessionStorage").split("\n");
  if (saved === subject()) {
    arrangeAs(values);
    inputs("[data-pair]").forEach((box) => (box.checked = values.includes(box.value)));
    checkPair();
  }
}

export function enableDrafts() {
  onEachPage(restore);
  document.addEventListener("change", () => byId("page") && save());
}
