// Plays both games in Firefox and in WebKit, through WebDriver. .ci/other-browsers runs this.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { layoutFaults } from "./layout.js";
import { ADDRESS as OFFLINE } from "./offline-support.js";
import { Server } from "./server.js";

const PICTURES = join(import.meta.dirname, "../../../target/screenshots");
const BROWSERS = {
  firefox: { driver: "geckodriver", capabilities: { "moz:firefoxOptions": { args: ["-headless"], binary: process.env.FIREFOX } } },
  webkit: { driver: "WebKitWebDriver", capabilities: {} },
};

/** An error only means another attempt, as a command fails while a page is loading. */
async function until(what, attempt) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    const [{ value, reason = "" }] = await Promise.allSettled([attempt()]);
    if (value) return value;
    assert(Date.now() < deadline, `gave up waiting for ${what} ${reason}`);
    await pause(50);
  }
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Starts a browser, which lasts as long as the test. */
async function open(context, { driver, capabilities }) {
  const port = await freePort();
  const child = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
  let base = `http://127.0.0.1:${port}`;
  context.after(() => fetch(base, { method: "DELETE" }).finally(() => child.kill()));
  async function command(path, body) {
    const response = await fetch(base + path, body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert(response.ok, `${path}: ${value?.message}`);
    return value;
  }
  await until(driver, () => command("/status"));
  base += `/session/${(await command("/session", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;

  const run = (script, ...args) => command("/execute/sync", { script: `return (${script})(...arguments)`, args });
  const find = (selector) => run((selector) => document.querySelector(selector), selector);
  async function click(selector) {
    const element = await until(selector, async () => !(await find("#game [aria-disabled]")) && find(selector));
    await command(`/element/${Object.values(element)[0]}/click`, {});
  }
  return { command, run, find, click };
}

async function answer({ click, find }) {
  if (await find(".sortable")) {
    await click(".sortable li:first-child button");
    await click(".sortable li:last-child button");
  }
  while (await find("[data-needs-pair]:disabled")) await click("label.choice:not(:has(:checked))");
  await click((await find("#move .primary")) ? "#move .primary" : "#board button.choice");
}

const cases = Object.entries(BROWSERS).flatMap((browser) => ["on a server", "from a disk"].map((where) => [...browser, where]));
for (const [name, settings, where] of cases) {
  test(`both games are played to the end in ${name}, ${where}`, async (context) => {
    const server = where === "on a server" ? await new Server([]).start() : undefined;
    const browser = await open(context, settings).finally(() => context.after(() => server?.stop()));
    const { command, run, find, click } = browser;
    // A desktop's browser may refuse to be as narrow as a phone.
    const [extraWidth, extraHeight] = await run(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
    await command("/window/rect", { width: 360 + extraWidth, height: 640 + extraHeight });

    for (const title of ["Marble Master", "War of Greek Gods"]) {
      await command("/url", { url: server?.address ?? OFFLINE });
      await click(`[aria-label="${title}"] .primary`);
      for (;;) {
        const id = await until("a prompt", () => run(() => document.querySelector("[data-prompt]")?.id));
        await until(`${title} to fit`, async () => assert.deepEqual(await run(layoutFaults, false), []) ?? true);
        if (id.startsWith("result")) break;
        await answer(browser);
        await until("the move", async () => !(await find(`#${id}`)));
      }
      mkdirSync(PICTURES, { recursive: true });
      writeFileSync(join(PICTURES, `${name} ${title} ${where}.png`), await command("/screenshot"), "base64");
      await click('[href="#rules"]');
      assert(await find("#rules.open"));
      await command("/refresh", {});
      await until("the stored game", () => find(".result"));
    }
    context.diagnostic(`The window was ${(await run(() => [innerWidth, innerHeight])).join(" by ")}.`);
  });
}
