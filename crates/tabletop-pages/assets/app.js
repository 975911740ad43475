// The server's pages work as plain forms and links. This makes them live. It runs on iOS 15.

import { byId } from "./dom.js";
import { submit } from "./forms.js";
import { follow } from "./live.js";
import { enablePages } from "./page.js";
import { request } from "./request.js";

/** A private link has been used up, so it must not stay in the history. @param {string} url */
const goTo = (url) => location[location.hash ? "replace" : "assign"](url);

enablePages({ request, goTo, follow, needsCookies: true });

// A page that comes back from the browser's memory has forms that were sent already.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const token = byId("token");
if (token instanceof HTMLInputElement && token.form && location.hash) {
  token.value = location.hash.slice(1);
  submit(token.form);
}
