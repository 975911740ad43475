// Putting a new snapshot into the page, without disturbing the person who is using it.

import { all, announce, byId, isCovered, promptId } from "./dom.js";
import { Idiomorph } from "./idiomorph.esm.js";

const NEWS = "#hint, #log li:not(.news), .replay #latest";

/** @param {Element | null} element */
const spoken = (element) => (isCovered(element) ? "" : (element?.textContent ?? ""));

/**
 * Makes the page's element of the same id like this one.
 * @param {Element} fresh
 */
export function morphPart(fresh) {
  const old = byId(fresh.id);
  if (!old) return;
  Idiomorph.morph(old, fresh.outerHTML, {
    callbacks: {
      // A half-made choice is the person's own. The server gives it a new id to replace it.
      beforeNodeMorphed: (node) => !(node instanceof Element && node.hasAttribute("data-keep")),
      beforeAttributeUpdated: (name) => name !== "checked" && name !== "open",
    },
  });
}

/** @param {HTMLElement} page */
export function morph(page) {
  const told = new Set(all(NEWS).map((line) => line.id + line.textContent));
  const promptBefore = promptId();
  const statusBefore = spoken(byId("status"));
  const hadFocus = document.activeElement !== document.body;

  morphPart(page);
  document.title = page.dataset.title ?? document.title;

  const news = all(NEWS).filter((line) => !told.has(line.id + line.textContent) && !line.closest(".replay #log"));
  const status = spoken(byId("status"));
  const isNewPrompt = promptId() !== undefined && promptId() !== promptBefore;
  announce([...news.reverse().map(spoken), isNewPrompt || status !== statusBefore ? status : ""].join(" ").trim());

  // The keyboard waits on a heading just before the choices, where a stray Enter does nothing.
  const isWaiting = hadFocus && document.activeElement?.matches("body, #status, #round");
  if (isWaiting) byId(document.querySelector("#board .choice") ? "round" : "status")?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("morphed"));
}
