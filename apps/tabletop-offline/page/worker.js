// The WebAssembly runs on a thread of its own, so that the page never waits for a bot.

import { Site, initSync } from "tabletop_offline.js";
import module from "tabletop_offline_bg.wasm";

/** @type {Site} */
let site;

/** The first message is the bots' pause, and is answered with the style. Each other is a request. */
onmessage = ({ data }) => {
  if (!site) {
    initSync({ module });
    site = new Site(data);
    return postMessage(site.style());
  }
  for (const [code, text] of data.items) site.load(code, text);
  postMessage(site.handle(data.request, new Uint8Array(data.file)));
};
