// The tables, in IndexedDB. Each has a revision, so that a tab can tell when another has changed it.

/** @typedef {{code: string, revision: number, text: string}} StoredTable */

/** The revision of each table that this tab has.
 * @type {Map<string, number>} */
const revisions = new Map();
/** The tables that could not be stored as they now are.
 * @type {Set<string>} */
const unstored = new Set();
/** @type {Promise<IDBDatabase> | undefined} */
let database;
let canRead = true;

export const canStore = () => canRead && unstored.size === 0;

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
async function tables(mode) {
  try {
    if (!database) {
      const opening = indexedDB.open("tabletop");
      opening.onupgradeneeded = () => opening.result.createObjectStore("tables", { keyPath: "code" });
      database = resultOf(opening);
    }
    return (await database).transaction("tables", mode).objectStore("tables");
  } catch (error) {
    // A browser may close the connection, as when its storage is cleared.
    database = undefined;
    throw error;
  }
}

/**
 * The stored tables that this tab does not have as they are: the one with this code, or else all.
 * @param {string | undefined} code
 */
export async function readNew(code) {
  /** @type {StoredTable[] | undefined} */
  const stored = await tables("readonly").then((store) => resultOf(store.getAll(code))).catch(() => undefined);
  canRead = stored !== undefined;
  const fresh = (stored ?? []).filter((table) => table.revision !== revisions.get(table.code));
  for (const table of fresh) {
    revisions.set(table.code, table.revision);
    unstored.delete(table.code);
  }
  return fresh;
}

/**
 * Stores a table, unless another tab has changed it since this one read it.
 * @param {string} code
 * @param {string} text
 * @returns {Promise<"stored" | "overtaken" | "failed">}
 */
export async function write(code, text) {
  try {
    const store = await tables("readwrite");
    const ended = new Promise((resolve) => {
      store.transaction.oncomplete = () => resolve(true);
      store.transaction.onabort = () => resolve(false);
    });
    const before = await resultOf(store.get(code));
    if (before && before.revision !== revisions.get(code)) return "overtaken";
    const revision = (revisions.get(code) ?? 0) + 1;
    store.put({ code, revision, text });
    if (await ended) {
      revisions.set(code, revision);
      unstored.delete(code);
      return "stored";
    }
  } catch {
    // Storage that is refused is like storage that is full.
  }
  unstored.add(code);
  return "failed";
}
