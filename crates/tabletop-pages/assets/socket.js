// A WebSocket that finds out when it is dead, and comes back.

const HEARTBEAT_MS = 15_000;
const REPLY_MS = 5_000;
const LONGEST_RETRY_MS = 10_000;

/**
 * Keeps a socket to `path` open for as long as the page is. The result gives up on the present one.
 * @param {string} path
 * @param {() => void} onLost
 * @param {(snapshot: string) => void} onSnapshot Each new socket brings one.
 */
export function stayConnected(path, onLost, onSnapshot) {
  const url = new URL(path, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;
  let failures = 0;

  /** @param {() => void} action @param {number} milliseconds */
  function next(action, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function drop() {
    clearTimeout(timer);
    onLost();
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function connect() {
    drop();
    try {
      socket = new WebSocket(url);
    } catch {
      // Before iOS 15.4, a page's policy forbids even its own socket. It is polled for instead.
      return;
    }
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      failures = 0;
      next(ping, HEARTBEAT_MS);
      if (data !== "pong") onSnapshot(data);
    };
    next(retry, 2 * REPLY_MS);
  }

  function ping() {
    socket?.send("ping");
    next(retry, REPLY_MS);
  }

  function retry() {
    drop();
    // The random part keeps a restarted server from getting every page at the same moment.
    next(connect, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
  }

  // A phone that wakes may have a socket that only looks open, so it gets a new one.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  addEventListener("pagehide", drop);
  connect();
  return retry;
}
