// Putting cards or players in order: by tapping two, by dragging one, or with the arrow keys.

import { all, announce, prefersStillness, within } from "./dom.js";

const DRAG_PIXELS = 8;
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @type {{item: HTMLElement, startX: number, moved: boolean} | undefined} */
let drag;
let draggedAt = -Infinity;

const items = () => all(".sortable button");

/** While a move is being sent, it cannot be changed. @param {Event} event */
const itemOf = (event) => within(event, ".sortable button:not([aria-disabled])");

/**
 * Puts the items in this order. The places stay where they are.
 * @param {HTMLElement[]} order
 */
function arrange(order) {
  const places = all(".sortable li");
  const focused = document.activeElement;
  const lefts = order.map((item) => item.getBoundingClientRect().left);
  order.forEach((item, at) => {
    if (item.parentElement !== places[at]) places[at].append(item);
    item.setAttribute("aria-pressed", "false");
    item.style.transform = "";
    item.querySelector("[data-place-name]")?.replaceChildren(`${places[at].dataset.place}: `);
    // The server has worked out what the card would earn in each slot.
    const reward = item.querySelector("[data-by-place]");
    reward?.replaceChildren(reward.getAttribute("data-by-place")?.split(",")[at] ?? "");
  });
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  document.dispatchEvent(new Event("change"));
  if (prefersStillness()) return;
  order.forEach((item, at) => {
    const shift = lefts[at] - item.getBoundingClientRect().left;
    item.animate({ transform: [`translateX(${shift}px)`, "none"] }, { duration: 200, easing: "ease-out" });
  });
}

/**
 * Puts the items in the order of these answers.
 * @param {string[]} values
 */
export function arrangeAs(values) {
  const left = items();
  const take = (/** @type {string} */ value) => left.splice(left.findIndex((item) => item.querySelector("input")?.value === value), 1);
  arrange([...values.flatMap(take), ...left]);
}

/** @param {HTMLElement} first @param {HTMLElement} second */
function swap(first, second) {
  arrange(items().map((item) => (item === first ? second : item === second ? first : item)));
  if (first !== second) announce(`${first.textContent}. ${second.textContent}.`);
}

function shuffle() {
  const [left, order] = [items(), /** @type {HTMLElement[]} */ ([])];
  while (left.length > 0) order.push(...left.splice(Math.floor(Math.random() * left.length), 1));
  arrange(order);
  announce(order.map((item) => item.textContent).join(". "));
}

/** @param {PointerEvent} event */
function endDrag(event) {
  const ended = drag;
  drag = undefined;
  if (!ended?.moved || !ended.item.isConnected) return;
  draggedAt = event.timeStamp;
  ended.item.classList.remove("dragging");
  const passed = all(".sortable li").filter((place) => place.getBoundingClientRect().right < event.clientX);
  const order = items().filter((item) => item !== ended.item);
  order.splice(passed.length, 0, ended.item);
  arrange(event.type === "pointerup" ? order : items());
}

export function enableSorting() {
  document.addEventListener("click", (event) => {
    if (within(event, "[data-shuffle]")) return shuffle();
    const item = itemOf(event);
    // Letting go of a drag can count as a click too.
    if (!item || event.timeStamp - draggedAt < 50) return;
    const chosen = items().find((other) => other.getAttribute("aria-pressed") === "true");
    if (chosen) swap(chosen, item);
    else item.setAttribute("aria-pressed", "true");
  });
  document.addEventListener("keydown", (event) => {
    const [item, step] = [itemOf(event), STEPS[event.key]];
    if (!item || !step) return;
    event.preventDefault();
    swap(item, items()[items().indexOf(item) + step] ?? item);
  });
  document.addEventListener("pointerdown", (event) => {
    const item = itemOf(event);
    drag = item && event.button === 0 ? { item, startX: event.clientX, moved: false } : undefined;
  });
  document.addEventListener("pointermove", (event) => {
    if (!drag || (!drag.moved && Math.abs(event.clientX - drag.startX) < DRAG_PIXELS)) return;
    drag.moved = true;
    drag.item.classList.add("dragging");
    drag.item.style.transform = `translateX(${event.clientX - drag.startX}px)`;
  });
  document.addEventListener("pointerup", endDrag);
  document.addEventListener("pointercancel", endDrag);
}
