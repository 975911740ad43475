// The sheets that open over the page. With no script, the address's # opens them.

import { all, byId, keepUp, within } from "./dom.js";

let openId = "";
/** @type {HTMLElement | undefined} */
let opener;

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

export function enableOverlays() {
  keepUp(update);
  document.addEventListener("sent", close);
  document.addEventListener("keydown", (event) => event.key === "Escape" && close());
  document.addEventListener("focusin", (event) => within(event, ".open") || sheet()?.focus());
  document.addEventListener("click", (event) => {
    const link = within(event, "[aria-haspopup]");
    if (link instanceof HTMLAnchorElement) {
      event.preventDefault();
      if (!openId) opener = link;
      openId = link.hash.slice(1);
      update();
      sheet()?.focus();
    } else if (within(event, "[data-close]") || (openId && event.target === byId(openId))) {
      event.preventDefault();
      close();
    }
  });
}
