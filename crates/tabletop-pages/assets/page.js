// What every page does, wherever it comes from.

import { all, byId, keepUp, onEachPage, parse, promptId, root, toast, within } from "./dom.js";
import { enableDrafts } from "./drafts.js";
import { enableForms } from "./forms.js";
import { morphPart } from "./morph.js";
import { enableName } from "./name.js";
import { enableNotes, showNote } from "./notes.js";
import { enableOverlays } from "./overlays.js";
import { enablePairs } from "./pairs.js";
import { enableReplay } from "./replay.js";
import { setSite, site } from "./site.js";
import { enableSorting } from "./sortable.js";
import { enableSound } from "./sound.js";
import { recall, remember } from "./storage.js";

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  // Over plain HTTP there is no clipboard API, and the old command is the only way.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  toast(copied || document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
}

function toggleCover() {
  remember("covered", root.toggleAttribute("data-covered") ? "yes" : "");
  showNote();
}

/** Only the browser knows the person's time zone. */
function showDates() {
  for (const date of all("[data-hour]")) {
    const day = new Date(Number(date.dataset.hour) * 3_600_000);
    date.textContent = `, ${day.toLocaleDateString("en", { day: "numeric", month: "short" })}`;
  }
}

async function refreshOwnTables() {
  const reply = document.hidden || !byId("yours") ? undefined : await site.request(location.href);
  const fresh = parse(reply?.text ?? "").getElementById("yours");
  if (fresh) morphPart(fresh);
  showDates();
}

/** With large text the page is taller than the screen, so each new prompt is brought into view. */
function followPrompts() {
  /** @type {string | undefined} */
  let shown;
  keepUp(() => {
    if (promptId() && promptId() !== shown) byId("panel")?.scrollIntoView({ block: "nearest" });
    shown = promptId();
  });
}

/** @param {import("./site.js").Site} chosen */
export function enablePages(chosen) {
  setSite(chosen);
  root.toggleAttribute("data-scripted", true);
  root.toggleAttribute("data-covered", recall("covered") !== "");
  enableForms();
  enableName();
  enableOverlays();
  enableNotes();
  enablePairs();
  enableSorting();
  enableDrafts();
  enableSound();
  enableReplay();
  followPrompts();

  onEachPage(showDates);
  document.addEventListener("visibilitychange", refreshOwnTables);
  document.addEventListener("click", (event) => {
    const copied = byId(within(event, "[data-copy]")?.dataset.copy ?? "");
    if (copied instanceof HTMLInputElement) copy(copied);
    if (within(event, "[data-back]")) history.back();
    if (within(event, "[data-cover]")) toggleCover();
  });
  onEachPage(() => {
    const table = byId("page")?.dataset.table;
    if (table) site.follow(table);
  });
}
