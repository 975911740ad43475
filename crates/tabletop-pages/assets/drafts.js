// Keeping a half-made move through a reload, a closed tab or a restart of the server.

import { all, byId, keepUp } from "./dom.js";
import { checkPair } from "./pairs.js";
import { arrangeAs } from "./sortable.js";
import { recall, remember } from "./storage.js";

const REMEMBERED = 50;
/** @type {Element | null} */
let controls = null;

const inputs = (/** @type {string} */ selector) => /** @type {HTMLInputElement[]} */ (all(selector));

/** Each is a line with the table, an id that is new for each prompt, and the values. */
const drafts = () => recall("drafts").split("\n");
const subject = () => `${byId("page")?.dataset.table} ${controls?.id} `;

function save() {
  if (!controls) return;
  const values = inputs(".sortable input, [data-pair]:checked").map((input) => input.value);
  const others = drafts().filter((draft) => !draft.startsWith(subject()));
  remember("drafts", [...others, subject() + values.join(" ")].slice(-REMEMBERED).join("\n"));
}

function restore() {
  const before = controls;
  controls = document.querySelector(".sortable, [data-pair]");
  const draft = controls !== before && drafts().find((draft) => draft.startsWith(subject()));
  if (!draft) return;
  const values = draft.slice(subject().length).split(" ");
  inputs("[data-pair]").forEach((box) => (box.checked = values.includes(box.value)));
  checkPair();
  arrangeAs(values);
}

export function enableDrafts() {
  keepUp(restore);
  document.addEventListener("change", save);
}
