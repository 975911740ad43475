// Stands in for the server: gives each request to the worker, and stores what that changed.

import { byId } from "../../../crates/tabletop-pages/assets/dom.js";
import { recall, remember } from "../../../crates/tabletop-pages/assets/storage.js";
import { canStore, readNew, textOf, write } from "./database.js";

/**
 * The `Reply` of src/lib.rs.
 * @typedef {object} Reply
 * @property {string | null} page
 * @property {string | null} redirect
 * @property {[string, number[]] | null} download
 * @property {[string, string][]} save
 * @property {string | null} name
 * @property {string | null} warning
 * @property {number | null} wait
 */

/** More than any file may have, so a longer one is refused without being read to its end. */
const READ_BYTES = 17 << 20;

/** @type {Worker} */
let worker;
/** Requests are taken one at a time. Once the worker has failed, they all do.
 * @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {unknown} message
 * @returns {Promise<string>}
 */
const call = (message) =>
  new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(message);
  });

/** Gives the pages' style. @param {number} botPause In milliseconds. */
export async function start(botPause) {
  worker = new Worker(URL.createObjectURL(new Blob([byId("worker")?.textContent ?? ""], { type: "text/javascript" })));
  return (queue = call(botPause));
}

/**
 * @param {string} address
 * @param {[string, FormDataEntryValue][] | undefined} fields
 * @returns {Promise<Reply>}
 */
async function answer(address, fields) {
  const [fileField, chosen] = fields?.find(([, value]) => value instanceof File && value.name) ?? [];
  const file = chosen instanceof File ? await chosen.slice(0, READ_BYTES).arrayBuffer().catch(() => []) : [];
  const form = fields?.filter(([, value]) => typeof value === "string");
  const table = address.match(/^\/tables\/(\w+)/)?.[1].toUpperCase();
  let stale = await readNew(table ? [table, "deck"] : undefined);
  for (;;) {
    const items = stale.map((code) => [code, textOf(code)]);
    const request = { address, form, file_field: fileField, name: recall("name") || null, can_store: canStore(), now: Date.now() };
    /** @type {Reply} */
    const reply = JSON.parse(await call({ items, request: JSON.stringify(request), file }));
    if (await write(reply.save)) {
      if (reply.name !== null) remember("name", reply.name);
      return reply;
    }
    // Another tab was first, so the request is undone and made again.
    stale = [...reply.save.map(([code]) => code), ...(await readNew(undefined))];
  }
}

/**
 * Gets what is at a link, or posts a form's `body` to it.
 * @param {string} link
 * @param {FormData | URLSearchParams} [body]
 */
export function ask(link, body) {
  const address = link.match(/#(\/.*)/)?.[1] ?? "/";
  const reply = queue.then(() => answer(address, body && [...body]));
  queue = reply;
  return reply;
}
