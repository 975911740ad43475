// A poor link between one browser and the server, on loopback.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

export class Relay {
  /** Milliseconds that each request takes to arrive. */
  delay = 0;
  blocksSockets = false;
  /** The server gets the next request whose path ends like this, but its reply is lost. */
  losesReplyTo;
  /** The paths that were posted to. */
  posted = [];
  #isDown = false;
  #connections = new Set();

  static async start(target) {
    const relay = new Relay();
    const { hostname: host, port } = new URL(target);
    relay.server = createServer((incoming, reply) => relay.#pass(incoming, reply, { host, port }));
    relay.server.on("upgrade", (incoming, socket) => relay.#passSocket(incoming, socket, { host, port }));
    relay.server.on("connection", (socket) => (relay.#isDown ? socket.destroy() : relay.#connections.add(socket)));
    await once(relay.server.listen(0, "127.0.0.1"), "listening");
    relay.address = `http://127.0.0.1:${relay.server.address().port}`;
    return relay;
  }

  goDown() {
    this.#isDown = true;
    this.#connections.forEach((socket) => socket.destroy());
  }

  comeUp() {
    this.#isDown = false;
  }

  stop() {
    this.goDown();
    this.server.close();
  }

  async #pass(incoming, reply, target) {
    const { method, url: path, headers } = incoming;
    const isLost = method === "POST" && this.losesReplyTo !== undefined && path.endsWith(this.losesReplyTo);
    if (isLost) this.losesReplyTo = undefined;
    if (method === "POST") this.posted.push(path);
    const body = await incoming.toArray().catch(() => []);
    await pause(this.delay);
    const outgoing = request({ ...target, method, path, headers, agent: false }, (answer) => {
      if (isLost) return answer.resume().on("end", () => reply.destroy());
      // On a connection that it has used before, a browser repeats a failed request by itself.
      answer.pipe(reply.writeHead(answer.statusCode, { ...answer.headers, connection: "close" }));
    });
    outgoing.on("error", () => reply.destroy()).end(Buffer.concat(body));
  }

  #passSocket(incoming, socket, target) {
    if (this.blocksSockets) return socket.destroy();
    const server = connect(target);
    const headers = Object.entries(incoming.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`GET ${incoming.url} HTTP/1.1\r\n${headers.join("")}\r\n`);
    for (const [from, to] of [[socket, server], [server, socket]]) {
      from.on("error", () => {}).on("close", () => to.destroy()).pipe(to);
    }
  }
}
