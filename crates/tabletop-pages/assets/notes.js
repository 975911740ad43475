// Showing the first note that the person has not seen. One counts as seen when they dismiss it, or
// make a move under it.

import { all, announce, isCovered, keepUp, within } from "./dom.js";
import { recall, remember } from "./storage.js";

const REMEMBERED = 200;
/** @type {HTMLElement | undefined} */
let shown;

/** Tips are kept apart, so that they are never forgotten to make room. @param {string} name */
const listFor = (name) => (name.startsWith("tip-") ? "tips" : "notes");

/** @param {string | undefined} name */
const isSeen = (name) => name !== undefined && recall(listFor(name)).split(" ").includes(name);

export function showNote() {
  const notes = all(".note");
  const first = notes.find((note) => !isSeen(note.dataset.note) && !isCovered(note));
  notes.forEach((note) => note.toggleAttribute("hidden", note !== first));
  if (first && first.id !== shown?.id) announce(first.querySelector("p")?.textContent ?? first.textContent ?? "");
  shown = first;
}

function markSeen() {
  const name = shown?.dataset.note;
  if (name) remember(listFor(name), [...recall(listFor(name)).split(" "), name].slice(-REMEMBERED).join(" "));
}

export function enableNotes() {
  keepUp(showNote);
  document.addEventListener("sending", markSeen);
  document.addEventListener("click", (event) => {
    if (within(event, ".result button")) markSeen();
    if (!within(event, "[data-dismiss]")) return;
    markSeen();
    showNote();
  });
}
