// The pages work as plain forms and links. This makes them live.

import { bringPromptForward, morph } from "./morph.js";
import { stayConnected } from "./socket.js";
import { enableSorting } from "./sortable.js";

const root = document.documentElement;
const RETRIES = 5;
let toastTimer = 0;
let isConnected = false;

/** @param {string} words */
function toast(words) {
  const box = document.getElementById("toast");
  box?.replaceChildren(words.charAt(0).toUpperCase() + words.slice(1));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box?.replaceChildren(), 6000);
}

/**
 * Reads a setting of this browser's, after writing it if there is a `value`.
 * @param {string} key
 * @param {string} [value]
 */
function setting(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key) ?? "";
  } catch {
    return value ?? ""; // Some private windows have no storage.
  }
}

/** @param {string} snapshot */
function show(snapshot) {
  morph(snapshot);
  checkPairs();
}

/** @param {string} url */
async function load(url) {
  const html = await (await fetch(url)).text();
  const page = new DOMParser().parseFromString(html, "text/html").getElementById("page");
  if (page) show(page.outerHTML);
}

/**
 * Posts a form without leaving the page. The server ignores a repeat, so trying again is safe.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function post(form, button) {
  const body = new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));
  const request = { method: "POST", body, headers: { Accept: "application/json" } };
  /** @type {HTMLElement | null} */ (form.closest(":popover-open"))?.hidePopover();
  for (let attempt = 1; attempt <= RETRIES; attempt++) {
    try {
      const response = await fetch(form.action, request);
      if (!response.ok) toast((await response.json()).error);
      // The socket brings the result, unless a proxy or a bad network is keeping it closed.
      else if (!isConnected) await load(location.pathname);
      return;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 500 * attempt));
    }
  }
  toast("The server cannot be reached. Try again when it is back.");
}

/**
 * Keeps a choice of two to at most two, and allows it to be sent when it is two.
 * @param {EventTarget | null} [latest]
 */
function checkPairs(latest) {
  const checked = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-pair]:checked")]);
  const oldest = checked().sort((a, b) => Number(a.dataset.at ?? 0) - Number(b.dataset.at ?? 0)).find((box) => box !== latest);
  if (oldest && checked().length > 2) oldest.checked = false;
  if (latest instanceof HTMLElement) latest.dataset.at = String(performance.now());
  document.querySelector("[data-needs-pair]")?.toggleAttribute("disabled", checked().length !== 2);
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  // Over plain HTTP there is no clipboard API, and the old command is the only way.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  toast(copied || document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
}

/** @param {HTMLAnchorElement} link */
function step(link) {
  history.replaceState(null, "", link.href);
  load(link.href).catch(() => toast("The server cannot be reached."));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  const name = form.querySelector("[data-remember]");
  if (name instanceof HTMLInputElement) setting("name", name.value);
  if (!form.hasAttribute("data-live")) return;
  event.preventDefault();
  post(form, event.submitter);
});

document.addEventListener("change", (event) => checkPairs(event.target));

document.addEventListener("click", (event) => {
  const target = event.target instanceof Element ? event.target.closest("a, button") : null;
  const copied = document.getElementById(target?.getAttribute("data-copy") ?? "");
  if (copied instanceof HTMLInputElement) copy(copied);
  if (target?.hasAttribute("data-back")) history.back();
  if (target?.hasAttribute("data-cover")) setting("covered", root.toggleAttribute("data-covered") ? "yes" : "");
  if (target instanceof HTMLAnchorElement && target.hasAttribute("data-step") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    step(target);
  }
});

document.addEventListener("keydown", (event) => {
  const link = document.getElementById({ ArrowLeft: "previous", ArrowRight: "next" }[event.key] ?? "");
  if (link instanceof HTMLAnchorElement && !event.altKey && !event.metaKey) step(link);
});

root.toggleAttribute("data-covered", setting("covered") !== "");
for (const name of document.querySelectorAll("[data-remember]")) {
  if (name instanceof HTMLInputElement) name.value ||= setting("name");
}

const token = document.getElementById("token");
if (token instanceof HTMLInputElement && location.hash) {
  token.value = location.hash.slice(1);
  token.closest("label")?.toggleAttribute("hidden", true);
  history.replaceState(null, "", location.pathname);
}

const socketPath = document.getElementById("page")?.dataset.socket;
if (socketPath) {
  stayConnected(socketPath, show, (connected) => {
    isConnected = connected;
    document.getElementById("offline")?.toggleAttribute("hidden", connected);
  });
}
enableSorting();
checkPairs();
if (document.querySelector("#move")) bringPromptForward();
