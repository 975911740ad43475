// Putting a new snapshot into the page, without disturbing the person who is using it.

import { Idiomorph } from "./idiomorph.esm.js";

/** @param {string} id */
const byId = (id) => document.getElementById(id);

const promptId = () => document.querySelector("[data-prompt]")?.id;

/** @param {Element | null} element */
const visibleText = (element) => (element?.checkVisibility?.() === false ? "" : (element?.textContent ?? ""));

/**
 * Makes the page's `#page` like this one.
 * @param {string | Element} snapshot
 */
export function morph(snapshot) {
  const page = byId("page");
  if (!page) return;
  const told = new Set([...document.querySelectorAll("#log li, #hint")].map((line) => line.id));
  const [promptBefore, statusBefore] = [promptId(), visibleText(byId("status"))];
  const hadFocus = document.activeElement !== document.body;

  Idiomorph.morph(page, snapshot, {
    callbacks: {
      // A half-made choice is the person's own. The server gives it a new id to replace it.
      beforeNodeMorphed: (old) => !(old instanceof Element && old.hasAttribute("data-keep")),
      beforeAttributeUpdated: (name) => name !== "checked",
    },
  });
  document.title = byId("page")?.dataset.title ?? document.title;

  const news = [...document.querySelectorAll("#hint, #log li")].filter((line) => !told.has(line.id));
  const status = visibleText(byId("status"));
  const isNewPrompt = promptId() !== undefined && promptId() !== promptBefore;
  const lines = byId("step-told") ? [visibleText(byId("step-told"))] : news.reverse().map(visibleText);
  announce([...lines, isNewPrompt || status !== statusBefore ? status : ""].join(" ").trim());

  if (hadFocus && document.activeElement === document.body) byId("status")?.focus({ preventScroll: true });
  if (isNewPrompt) bringPromptForward();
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

/** Scrolls to what must be done, and puts the keyboard there if it was waiting on the status. */
export function bringPromptForward() {
  if (document.querySelector(":popover-open")) return;
  const onBoard = document.querySelector("#board .choice");
  const first = document.querySelector("#game .choice input[data-pair], #game button.choice, #panel .primary");
  if (first instanceof HTMLElement && document.activeElement === byId("status")) first.focus({ preventScroll: true });

  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
  const [prompt, target] = [promptId(), byId(onBoard ? "board" : "panel")];
  // A round's result plays out on the board first.
  const wait = onBoard || !document.querySelector(".reward, .points") ? 0 : 2200;
  setTimeout(() => prompt === promptId() && target?.scrollIntoView({ block: "nearest", behavior }), wait);
}
