// What this browser remembers for itself. Some private windows have no storage, and then it lasts
// only as long as the page.

/** @type {Map<string, string>} */
const unstored = new Map();

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @param {string} key @param {Place} [place] */
export function recall(key, place = "localStorage") {
  try {
    return unstored.get(key) ?? window[place].getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} value @param {Place} [place] */
export function remember(key, value, place = "localStorage") {
  try {
    window[place].setItem(key, value);
  } catch {
    unstored.set(key, value);
  }
}
