// Finding things in the page, and telling the person something.

const TOAST_MS = 6000;
let toastTimer = 0;

export const root = document.documentElement;

/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {string} html */
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/**
 * The element that matches, at or round an event's target.
 * @param {Event} event
 * @param {string} selector
 */
export function within(event, selector) {
  const found = event.target instanceof Element && event.target.closest(selector);
  return found instanceof HTMLElement ? found : undefined;
}

/** The id of the prompt or the result that the page shows. */
export const promptId = () => document.querySelector("[data-prompt]")?.id;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Element | null} element */
export const isCovered = (element) => root.hasAttribute("data-covered") && Boolean(element?.closest(".coverable .secret"));

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Runs `prepare` now, and again for each page that takes this one's place in the same document.
 * @param {() => void} prepare
 */
export function onEachPage(prepare) {
  document.addEventListener("opened", prepare);
  prepare();
}

/**
 * Runs `update` for each page, and again whenever it has been sent anew.
 * @param {() => void} update
 */
export function keepUp(update) {
  document.addEventListener("morphed", update);
  onEachPage(update);
}

/** @param {string} words */
export function toast(words) {
  byId("toast")?.replaceChildren(words);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast")?.replaceChildren(), TOAST_MS);
}

/**
 * Has a screen reader say this.
 * @param {string} words
 */
export function announce(words) {
  const announcer = byId("announcer");
  if (!words || !announcer) return;
  announcer.append(Object.assign(document.createElement("p"), { textContent: words }));
  if (announcer.childElementCount > 5) announcer.firstElementChild?.remove();
}
