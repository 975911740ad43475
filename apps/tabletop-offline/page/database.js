// The tables and the lasting deck, in IndexedDB. Each item has a revision, so that a tab can tell
// when another has changed it.

/** @typedef {{code: string, revision: number, text: string}} Item */

/** Some browsers never answer a request to open the database. */
const PATIENCE_MS = 3000;

/** Each item as this tab last read or stored it.
 * @type {Map<string, Item>} */
const known = new Map();
/** The texts that could not be stored. Each write tries them again.
 * @type {Map<string, string>} */
const unstored = new Map();
/** The database, and what fails once it has been awaited for long enough.
 * @type {Promise<IDBDatabase>[] | undefined} */
let opening;
let canRead = false;
let hasAskedToPersist = false;

export const canStore = () => canRead && unstored.size === 0;

/** The text that this tab has for an item, whether or not it is stored. @param {string} code */
export const textOf = (code) => unstored.get(code) ?? known.get(code)?.text;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function items(mode) {
  try {
    if (!opening) {
      const request = indexedDB.open("tabletop");
      request.onupgradeneeded = () => request.result.createObjectStore("tables", { keyPath: "code" });
      opening = [resultOf(request), new Promise((_, reject) => setTimeout(reject, PATIENCE_MS))];
    }
    return (await Promise.race(opening)).transaction("tables", mode).objectStore("tables");
  } catch (error) {
    // A browser may close the connection, as when its storage is cleared. One that is slow may yet open.
    if (error) opening = undefined;
    throw error;
  }
}

/**
 * Reads these items, or else all, and gives the codes of those that another tab or visit has changed.
 * @param {string[] | undefined} codes
 */
export async function readNew(codes) {
  const wanted = (canRead && codes) || [undefined];
  const read = (/** @type {IDBObjectStore} */ store) => Promise.all(wanted.map((code) => resultOf(store.getAll(code))));
  /** @type {Item[][] | undefined} */
  const stored = await items("readonly").then(read).catch(() => undefined);
  canRead = stored !== undefined;
  const fresh = (stored ?? []).flat().filter((item) => item.revision !== known.get(item.code)?.revision);
  for (const item of fresh) {
    known.set(item.code, item);
    unstored.delete(item.code);
  }
  return fresh.map((item) => item.code);
}

/**
 * Stores all of these or none. Gives false if another tab has changed one since this tab read it.
 * @param {[string, string][]} texts
 */
export async function write(texts) {
  const next = (/** @type {string} */ code) => (known.get(code)?.revision ?? 0) + 1;
  const changed = [...new Map([...unstored, ...texts])].map(([code, text]) => ({ code, revision: next(code), text }));
  if (changed.length === 0) return true;
  try {
    const store = await items("readwrite");
    const isStored = new Promise((resolve) => {
      store.transaction.oncomplete = () => resolve(true);
      store.transaction.onabort = () => resolve(false);
    });
    const before = await Promise.all(changed.map(({ code }) => resultOf(store.get(code))));
    if (before.some((item) => item && item.revision + 1 !== next(item.code))) return false;
    for (const item of changed) store.put(item);
    if (await isStored) {
      for (const item of changed) known.set(item.code, item);
      unstored.clear();
      // Otherwise Safari removes what a site has stored after a week without a visit.
      if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
      hasAskedToPersist = true;
      return true;
    }
  } catch {
    // Storage that is refused is like storage that is full.
  }
  for (const [code, text] of texts) unstored.set(code, text);
  return true;
}
