// Shows the page that the address's # names, in this one document, so that nothing in memory is lost.

import { announce, byId, parse, root, toast, within } from "../../../crates/tabletop-pages/assets/dom.js";
import { enablePages } from "../../../crates/tabletop-pages/assets/page.js";
import { receive } from "../../../crates/tabletop-pages/assets/snapshots.js";
import * as host from "./host.js";

const BOT_PAUSE_SECONDS = 0.9;
/** How soon a move in another tab is seen. */
const POLL_MS = 1000;

let wake = () => {};
/** @type {string | null} */
let warning = null;

/** @param {string} words */
function showInstead(words) {
  document.body.replaceChildren(Object.assign(document.createElement("p"), { role: "alert", className: "sheet", textContent: words }));
}

/** @param {unknown} cause @returns {never} */
function fail(cause) {
  showInstead(`The games have stopped (${cause}). Whatever was stored is safe, so reload the page to go on.`);
  throw cause;
}

/** What keeps the worker from starting. */
function whatIsBlocked() {
  try {
    new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
    return "Web Workers";
  } catch {
    return "WebAssembly";
  }
}

/** @type {typeof host.ask} */
const ask = (link, body) => host.ask(link, body).catch(fail);

async function open() {
  const link = location.href;
  root.toggleAttribute("aria-busy", true);
  const { page, download } = await ask(link);
  if (link !== location.href) return;
  root.removeAttribute("aria-busy");
  if (download) {
    save(...download);
    return location.replace("#/");
  }
  const { title, body } = parse(page ?? "");
  document.title = title;
  document.body.replaceWith(body);
  scrollTo(0, 0);
  document.dispatchEvent(new Event("opened"));
  announce(title);
  if (warning) toast(warning);
  warning = null;
}

/** @param {string} name @param {number[]} bytes */
function save(name, bytes) {
  const href = URL.createObjectURL(new Blob([new Uint8Array(bytes)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** @param {string} table */
async function follow(table) {
  const shown = byId("page");
  while (shown?.isConnected) {
    const { page, wait } = await ask(`${table}?poll`);
    if (!shown.isConnected) return;
    receive(page ?? "");
    await new Promise((resolve) => {
      wake = () => resolve(undefined);
      setTimeout(wake, Math.min(wait ?? POLL_MS, POLL_MS));
    });
  }
}

/** @type {import("../../../crates/tabletop-pages/assets/site.js").Site} */
const site = {
  async request(link, form) {
    const reply = await ask(link, form?.body);
    warning ??= reply.warning;
    return { ok: true, text: reply.page ?? "", redirect: reply.redirect ?? undefined };
  },
  goTo: (link) => (link === location.hash ? open() : location.assign(link)),
  follow,
  needsCookies: false,
};

async function main() {
  const seconds = parseFloat(new URLSearchParams(location.search).get("delay") ?? "");
  // A copy that was saved from the browser begins with whatever page was showing.
  byId("page")?.remove();
  const style = await host.start(1000 * (seconds >= 0 ? seconds : BOT_PAUSE_SECONDS)).catch(() => undefined);
  if (style === undefined) {
    const blocked = `The games need ${whatIsBlocked()}, which this browser or the page's host has blocked.`;
    return showInstead(`${blocked} Download this file and open it, or try another browser.`);
  }
  byId("style")?.replaceChildren(style);
  enablePages(site);
  addEventListener("hashchange", open);
  document.addEventListener("sent", () => wake());
  document.addEventListener("click", async (event) => {
    const link = within(event, "a[download]");
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    const { download } = await ask(link.href);
    if (download) save(...download);
  });
  await open();
}

main().catch(fail);
