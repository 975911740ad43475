// The pages work as plain forms and links. This makes them live. It runs on iOS 15.

import { byId, parse, root, toast, within } from "./dom.js";
import { enableDrafts } from "./drafts.js";
import { enableForms, submit } from "./forms.js";
import { follow } from "./live.js";
import { morphPart } from "./morph.js";
import { enableName } from "./name.js";
import { enableNotes, showNote } from "./notes.js";
import { enableOverlays } from "./overlays.js";
import { enablePairs } from "./pairs.js";
import { enableReplay } from "./replay.js";
import { request } from "./request.js";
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

async function refreshOwnTables() {
  const reply = document.hidden ? undefined : await request(location.href);
  const fresh = parse(reply?.text ?? "").getElementById("yours");
  if (fresh) morphPart(fresh);
}

root.toggleAttribute("data-scripted", true);
root.toggleAttribute("data-covered", recall("covered") !== "");
enableForms();
enableName();
enableOverlays();

document.addEventListener("click", (event) => {
  const copied = byId(within(event, "[data-copy]")?.dataset.copy ?? "");
  if (copied instanceof HTMLInputElement) copy(copied);
  if (within(event, "[data-back]")) history.back();
  if (within(event, "[data-cover]")) toggleCover();
});

// A page that comes back from the browser's memory has forms that were sent already.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const token = byId("token");
if (token instanceof HTMLInputElement && token.form && location.hash) {
  token.value = location.hash.slice(1);
  submit(token.form);
}

const table = byId("page")?.dataset.table;
if (table) {
  enableNotes();
  enablePairs();
  enableSorting();
  enableDrafts();
  enableSound();
  follow(table);
}
if (byId("steps")) enableReplay();
if (byId("yours")) document.addEventListener("visibilitychange", refreshOwnTables);
