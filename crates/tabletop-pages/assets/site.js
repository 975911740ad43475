// Whatever gives the pages: a server, or the offline page's own WebAssembly.

/**
 * @typedef {object} Reply
 * @property {boolean} ok
 * @property {string} text
 * @property {string} [redirect] Where it leads, if it is a redirect.
 */

/**
 * @typedef {object} Site
 * @property {(url: string, options?: {body: FormData | URLSearchParams, isLive: boolean}) => Promise<Reply | undefined>} request
 *   Gets a page, or posts a form. The result is `undefined` if no reply came.
 * @property {(url: string) => void} goTo
 * @property {(table: string) => void} follow Keeps the page of the table at this address up to date.
 * @property {boolean} needsCookies
 */

/** @type {Site} */
export let site;

/** @param {Site} chosen */
export function setSite(chosen) {
  site = chosen;
}
