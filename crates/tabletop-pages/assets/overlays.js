// The sheets that open over the page. With no script, the address's # opens them.

import { all, byId, keepUp, onEachPage, within } from "./dom.js";

let openId = "";
/** @type {HTMLElement | undefined} */
let opener;
/** Opening a sheet adds an entry to the history, so that Back closes the sheet and not the page.
 * This is the address of that entry, while the browser is at it. */
let sheetEntry = "";

const sheet = () => /** @type {HTMLElement | null | undefined} */ (byId(openId)?.firstElementChild);

function update() {
  if (!sheet()) openId = "";
  for (const overlay of all(".overlay")) {
    overlay.classList.toggle("open", overlay.id === openId);
    overlay.firstElementChild?.setAttribute("aria-modal", String(overlay.id === openId));
  }
}

function close() {
  if (!openId) return;
  all(".confirm[open]").forEach((question) => question.removeAttribute("open"));
  openId = "";
  update();
  opener?.focus();
}

function addEntry() {
  sheetEntry = location.href;
  if (history.state === "sheet") return;
  history.replaceState("under a sheet", "");
  history.pushState("sheet", "");
}

function followHistory() {
  const left = sheetEntry;
  sheetEntry = history.state === "sheet" ? location.href : "";
  if (!left || history.state !== "under a sheet") return;
  // The entry stays when a sheet is closed in another way, and must not cost a second press of Back.
  if (!openId) return history.back();
  history.replaceState(null, "", left);
  close();
}

export function enableOverlays() {
  onEachPage(() => {
    openId = "";
    sheetEntry = history.state === "sheet" ? location.href : "";
  });
  keepUp(update);
  addEventListener("popstate", followHistory);
  document.addEventListener("sent", close);
  document.addEventListener("keydown", (event) => event.key === "Escape" && close());
  document.addEventListener("focusin", (event) => within(event, ".open") || sheet()?.focus());
  document.addEventListener("click", (event) => {
    const link = within(event, "[aria-haspopup]");
    if (link instanceof HTMLAnchorElement) {
      event.preventDefault();
      if (!openId) opener = link;
      addEntry();
      openId = link.hash.slice(1);
      update();
      sheet()?.focus();
    } else if (within(event, "[data-close]") || (openId && event.target === byId(openId))) {
      event.preventDefault();
      close();
    }
  });
}
