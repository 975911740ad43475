// Sending forms. The server ignores a repeat, so a form is sent until it gets through.

import { all, byId, isCovered, keepUp, onEachPage, parse, pause, promptId, toast, within } from "./dom.js";
import { site } from "./site.js";

/** How often anything but a move is tried. */
const ATTEMPTS = 5;
/** A press this soon after the last, or after a prompt appears, was meant for what was there before. */
const AFTER_A_PRESS_MS = 600;
const AFTER_A_PROMPT_MS = 300;
const CONTROLS = ".choice, [data-live] button, button[form]";

/** @type {Set<string>} */
const underWay = new Set();
/** The move that was made, until its prompt has gone.
 * @type {{prompt: string | undefined, button: HTMLElement | undefined} | undefined} */
let move;
let lockedUntil = 0;

const isMove = (/** @type {HTMLFormElement} */ form) => form.action.endsWith("/moves");
const isLocked = () => move !== undefined || performance.now() < lockedUntil;

function showLock() {
  for (const control of all(CONTROLS)) {
    if (isLocked()) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
    control.toggleAttribute("data-sending", control === move?.button);
  }
  byId("sending")?.toggleAttribute("hidden", move === undefined);
}

/** @param {number} milliseconds */
function lock(milliseconds) {
  lockedUntil = Math.max(lockedUntil, performance.now() + milliseconds);
  showLock();
  setTimeout(showLock, milliseconds + 5);
}

/**
 * Puts the reason beside the field that is at fault, or else over the page.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} refusal
 */
function showRefusal(form, refusal) {
  const field = form.elements.namedItem(refusal.dataset.field ?? "");
  const label = field instanceof HTMLElement && field.closest(".field");
  if (!label) return toast(refusal.textContent ?? "");
  refusal.className = "fault";
  refusal.setAttribute("role", "alert");
  label.after(refusal);
  label.closest("details")?.toggleAttribute("open", true);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", refusal.id);
  field.focus();
  refusal.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLFormElement} form @param {HTMLElement | undefined} button */
function contentOf(form, button) {
  const data = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) data.append(button.name, button.value);
  if (form.enctype === "multipart/form-data") return data;
  return new URLSearchParams([...data].map(([name, value]) => [name, String(value)]));
}

/**
 * A browser will not read a file that has changed since it was chosen. Gives the refusal of such a file.
 * @param {FormData | URLSearchParams} body
 */
async function checkFiles(body) {
  for (const [field, file] of body) {
    if (!(file instanceof File && file.name)) continue;
    if (await file.stream().getReader().read().catch(() => false)) continue;
    const refusal = Object.assign(document.createElement("p"), { id: "refusal" });
    refusal.textContent = "That file has changed since you chose it, or cannot be read. Choose it again.";
    refusal.dataset.field = field;
    return refusal;
  }
  return undefined;
}

/**
 * Whether the form was accepted.
 * @param {HTMLFormElement} form
 * @param {FormData | URLSearchParams} body
 */
async function send(form, body) {
  const isLive = form.hasAttribute("data-live");
  const ownMove = isMove(form) ? move : undefined;
  const wantsAnother = (/** @type {number} */ attempt) => (ownMove ? move === ownMove : attempt <= ATTEMPTS);
  for (let attempt = 1; wantsAnother(attempt); attempt++) {
    const unreadable = await checkFiles(body);
    const reply = unreadable ? undefined : await site.request(form.action, { body, isLive });
    const page = parse(reply?.text ?? "");
    const refusal = unreadable ?? page.getElementById("refusal");
    if (refusal) {
      showRefusal(form, refusal);
      return false;
    } else if (reply?.redirect !== undefined) {
      if (isLive) document.dispatchEvent(new CustomEvent("sent", { detail: form }));
      else site.goTo(reply.redirect);
      return true;
    } else if (reply?.ok) {
      document.querySelector("main")?.replaceWith(page.querySelector("main") ?? "");
      return true;
    }
    await pause(Math.min(3000, 500 * attempt));
  }
  if (!ownMove) toast("The server cannot be reached. Try again when it is back.");
  return false;
}

/** @param {HTMLFormElement} form @param {HTMLElement} [button] */
export async function submit(form, button) {
  if (site.needsCookies && !navigator.cookieEnabled) return toast("A seat is kept by a cookie, so allow cookies for this site.");
  const body = contentOf(form, button);
  const key = `${form.action} ${body}`;
  const isLive = form.hasAttribute("data-live");
  if (underWay.has(key) || (isLive && isLocked())) return;
  underWay.add(key);
  all(".fault").forEach((fault) => fault.remove());
  all("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
  if (isMove(form)) {
    move = { prompt: promptId(), button };
    document.dispatchEvent(new Event("sending"));
  }
  lock(AFTER_A_PRESS_MS);
  button?.setAttribute("aria-busy", "true");

  const isAccepted = await send(form, body);
  // A form that leads to another page stays busy until that page comes.
  if (isAccepted && !isLive) return;
  if (!isAccepted && move?.button === button) move = undefined;
  underWay.delete(key);
  button?.removeAttribute("aria-busy");
  showLock();
}

export function enableForms() {
  let shownPrompt = "";
  onEachPage(() => underWay.clear());
  keepUp(() => {
    if (move?.prompt !== promptId()) move = undefined;
    if (shownPrompt !== (promptId() ?? "")) lock(AFTER_A_PROMPT_MS);
    shownPrompt = promptId() ?? "";
    showLock();
  });
  const guard = (/** @type {Event} */ event) => {
    const isHidden = within(event, ".choice") && isCovered(byId("move"));
    if (!isHidden && !(isLocked() && within(event, CONTROLS))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", guard, { capture: true });
  // Enter clicks a form's button too. A frame that forbids forms has clicks, but no submit events.
  document.addEventListener("click", (event) => {
    const button = within(event, "button:not([type=button])");
    const form = button instanceof HTMLButtonElement && button.form;
    if (!form || !form.matches("[data-live], [data-send]")) return;
    event.preventDefault();
    if (form.reportValidity()) submit(form, button);
  });
}
