// Following a table on the server: by its socket, or by asking again and again while that cannot connect.

import { byId, pause } from "./dom.js";
import { request } from "./request.js";
import { isShowing, receive } from "./snapshots.js";
import { stayConnected } from "./socket.js";

const POLL_MS = 1200;

/** @param {string} table Its address. */
export function follow(table) {
  let isConnected = false;
  let heard = 0;

  async function poll() {
    const ticket = ++heard;
    const reply = await request(`${table}?poll`);
    // Anything that has been heard or asked for since is newer.
    if (ticket !== heard) return;
    byId("offline")?.toggleAttribute("hidden", reply?.ok === true);
    if (reply?.ok) receive(reply.text);
  }

  async function pollWhileDisconnected() {
    for (;;) {
      await pause(POLL_MS);
      if (!isConnected) await poll();
    }
  }

  const reconnect = stayConnected(`${table}/live`, () => (isConnected = false), (snapshot) => {
    isConnected = true;
    heard++;
    byId("offline")?.toggleAttribute("hidden", true);
    receive(snapshot);
  });
  pollWhileDisconnected();

  document.addEventListener("sent", async () => {
    if (!isConnected) return poll();
    // A socket that does not bring the result of a move only looks open.
    await pause(2 * POLL_MS);
    if (isConnected && !isShowing && document.querySelector("[data-sending]")) reconnect();
  });
}
