// The offline page, as people use it. .ci/offline builds it and runs this.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { after, afterEach, before, test } from "node:test";
import { ADDRESS, FILE, atTheConsole, makeTable, run, watchWorker } from "./offline-support.js";
import { PHONE, checkAccessible, checkFits, download, launchChromium, play, playUntil, promptOf, sees, tap, tapAnswer } from "./support.js";

const PICTURES = join(import.meta.dirname, "../../../target/screenshots");
const folder = mkdtempSync(join(tmpdir(), "tabletop-offline-"));
const faults = [];
let browser;

before(async () => (browser = await launchChromium()));
afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(faults.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function visit(address = ADDRESS, { context, prepare } = {}) {
  context ??= await browser.newContext({ viewport: PHONE, reducedMotion: "reduce" });
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || /^(blob|data):/.test(request.url()) || faults.push(request.url()));
  await page.addInitScript(watchWorker);
  if (prepare) await page.addInitScript(prepare);
  await page.goto(address);
  await page.locator("main").waitFor();
  return page;
}

/** Serves the page under this policy, and at /frame in a frame that may not submit forms. */
async function staticHost(context, policy = "") {
  const frame = '<iframe src="/?delay=0" sandbox="allow-scripts allow-same-origin" width="375" height="553"></iframe>';
  const host = createServer(({ url }, response) => {
    response.writeHead(200, { "content-type": "text/html", "content-security-policy": policy }).end(url === "/frame" ? frame : readFileSync(FILE));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  context.after(() => host.close());
  return `http://127.0.0.1:${host.address().port}`;
}

async function playNow(page, title) {
  await page.getByRole("region", { name: title }).getByRole("button", { name: "Play now" }).click();
  await page.locator("#game").waitFor();
}

async function fromTheMenu(page, name) {
  await tap(page, "More");
  const { text } = await download(page, name);
  await page.keyboard.press("Escape");
  return text;
}

async function openRecord(page, content) {
  await page.getByLabel("Have a record").setInputFiles({ name: "game.jsonl", mimeType: "text/plain", buffer: Buffer.from(content) });
  await tap(page, "Step through it");
}

async function look(page, name) {
  mkdirSync(PICTURES, { recursive: true });
  await checkAccessible(page);
  await page.screenshot({ path: join(PICTURES, `offline ${name}.png`), fullPage: true });
}

test("both games are played from a disk, and they last across visits", async () => {
  let page = await visit();
  await look(page, "front");
  await page.getByLabel("Your name").first().fill("Kim Lee");
  await tap(page, "More choices");
  await page.getByRole("heading", { name: "Make a table" }).waitFor();
  assert.equal(await page.getByLabel("Your name").inputValue(), "Kim Lee");
  await look(page, "new table");
  await makeTable(page, "marble", "careless", { "Marbles to win": "60" });
  await playUntil([page], /^Pick/);
  await tap(page, "Hint");
  await sees(page, /Hint: .*% to win/);
  await checkFits(page);
  const prompt = await promptOf(page);

  const context = page.context();
  await page.close();
  page = await visit(ADDRESS, { context });
  await sees(page, "You play as Kim Lee");
  await tap(page, /Marble Master.*your turn/);
  await page.locator(`#${prompt.id}`).waitFor();
  await tap(page, "More");
  await look(page, "menu");
  await tap(page, "Close");
  await play([page]);
  await tap(page, "Review my choices");
  await page.locator("#summary").waitFor();
  await look(page, "review");
  await page.goBack();
  await tap(page, "Replay");
  await tap(page, "Next move");
  await sees(page, "move 2 of");
  await page.reload();
  await sees(page, "move 2 of");

  await tap(page, "Front page");
  await playNow(page, "War of Greek Gods");
  const full = await fromTheMenu(page, "Download the deck");
  await play([page]);
  await look(page, "result");
  const worn = await fromTheMenu(page, "Download the deck");
  assert.notEqual(worn, full);
  page = await visit(ADDRESS, { context });
  assert.match(await page.locator("#results").innerText(), /Marble Master\s+Easy\s+won \d of 1\s+War of Greek Gods\s+Medium\s+won \d of 1/);
  await look(page, "front again");
  await playNow(page, "War of Greek Gods");
  assert.equal(await fromTheMenu(page, "Download the deck"), worn);
  await play([page]);
  await tap(page, "Reset the deck");
  await tap(page, "Reset it, and play");
  await page.locator(".result").waitFor({ state: "detached" });
  assert.equal(await fromTheMenu(page, "Download the deck"), full);
});

for (const [game, seats] of [["marble", "human,expert,expert,expert"], ["wgg", "human,expert"]]) {
  test(`a seed gives the console's game of ${game} against expert, and replay takes its record`, async () => {
    const page = await visit();
    await makeTable(page, game, "expert", { Seed: "42" });
    await play([page]);
    const record = await fromTheMenu(page, "Download the record");
    const consoles = join(folder, `${game}.jsonl`);
    await atTheConsole(page, game, ["--seed", "42", "--seats", seats], consoles);
    assert.deepEqual(record.split("\n").slice(1), readFileSync(consoles, "utf8").split("\n").slice(1));
    assert(JSON.parse(run(game, ["replay", "-", "--json"], record)).finished);
  });
}

test("an uploaded deck is played with, and a bad one is refused beside its field", async () => {
  const page = await visit();
  await makeTable(page, "wgg", "greedy", {}, "Zeus|King|10|ten|10|10\n");
  assert.match(await page.locator(".fault").innerText(), /line 1/i);
  const deck = [..."ABCDEF"].map((name) => `Ζευς ${name}|God|10|20|10|20\n`).join("");
  await page.getByLabel("Your own deck").setInputFiles({ name: "mine.dat", mimeType: "text/plain", buffer: Buffer.from(deck) });
  await tap(page, "Make the table");
  await sees(page, "Ζευς A");
  await page.reload();
  await play([page]);
});

test("a record is stepped through, and a bad one gets its line and cause", async () => {
  const page = await visit();
  const path = join(folder, "two.jsonl");
  run("wgg", ["--seed", "1", "--seats", "greedy,random", "--games", "2", "--record", path]);
  const record = readFileSync(path, "utf8");
  for (const [content, fault] of [
    [record.replace(/"send":\d/, '"send":7'), /^Line 4: /],
    ["Zeus|King|10|10|10|10\n", /^Line 1: bad JSON/],
    ['{"format":1,"game":"chess"}\n', /^Line 1: .*"chess"/],
    ["", /empty/],
    [" ".repeat(20 << 20), /too large/],
  ]) {
    await openRecord(page, content);
    await page.locator(".fault").filter({ hasText: fault }).waitFor();
  }
  await look(page, "bad record");
  await openRecord(page, Buffer.from(`\ufeff${record}{"form`, "utf16le"));
  await sees(page, "is cut short");
  await page.keyboard.press("ArrowRight");
  await sees(page, "Game 1, move 2 of");
  await look(page, "record");
  await tap(page, "Jump");
  await tap(page, "The game after");
  await sees(page, "Game 2, move 1 of");
  await page.reload();
  await sees(page, "Game 2, move 1 of");
});

test("two tabs at one table do not overwrite each other", async () => {
  const first = await visit();
  await makeTable(first, "marble", "greedy", { Seed: "1", "Marbles to win": "60" });
  await playUntil([first], /^Pick/);
  const second = await visit(first.url(), { context: first.context() });
  const { id } = await promptOf(first);
  await Promise.all([first, second].map((page) => page.locator("#game .choice:not([aria-disabled])").first().waitFor()));
  await second.waitForTimeout(400);
  // Each tab picks another card, and the first's write waits until the second's is stored.
  await first.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      window.release = () => post.call(this, message);
      if (message.request.includes("/moves")) Worker.prototype.postMessage = post;
      else window.release();
    };
  });
  await first.locator("#game .choice").first().click();
  await tapAnswer(second, { id, title: "Pick" });
  await first.evaluate(() => window.release());
  await sees(first, "made in another tab");
  await play([second]);
  await first.locator(".result").waitFor();
  assert.equal(await fromTheMenu(first, "Download the record"), await fromTheMenu(second, "Download the record"));

  await Promise.all([first, second].map((page) => tap(page, "Front page").then(() => playNow(page, "War of Greek Gods"))));
  await tap(first, "Front page");
  await first.locator("#own li").nth(2).waitFor();
  assert.match(await first.locator("#results").innerText(), /won \d of 1$/);
});

test("with storage refused, it says so and plays on", async () => {
  function refuse() {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  }
  const page = await visit(ADDRESS, { prepare: refuse });
  await sees(page, "storage is full or turned off");
  await playNow(page, "War of Greek Gods");
  await sees(page, "storage is full or turned off");
  await checkFits(page);
  await look(page, "no storage");
  await play([page]);
  await tap(page, "Front page");
  await sees(page, /won \d of 1/);
});

test("on a static host whose storage is full, it plays on, and stores the game once there is room", async (context) => {
  const origin = await staticHost(context);
  const page = await visit(ADDRESS);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.goto(`${origin}/games/tabletop.html?delay=0`);
  await makeTable(page, "marble", "greedy", { Seed: "1", "Marbles to win": "60" });
  await sees(page, "storage is full or turned off");
  await playUntil([page], /^Pick/);
  await play([page]);
  await sees(page, "storage is full or turned off");
  await tools.send("Storage.overrideQuotaForOrigin", { origin });
  await page.locator("#unstored").waitFor({ state: "detached" });
  await page.reload();
  await page.locator(".result").waitFor();
});

test("games in two tabs keep each other's powers, and an old table undoes nothing", async () => {
  const totals = (deck) => [2, 3, 4, 5].map((at) => deck.trim().split("\n").reduce((sum, line) => sum + (Number(line.split("|")[at]) || 0), 0));
  const old = await visit();
  const tabs = [await visit(ADDRESS, { context: old.context() }), await visit(ADDRESS, { context: old.context() })];
  for (const page of [old, ...tabs]) await playNow(page, "War of Greek Gods");
  const full = await fromTheMenu(old, "Download the deck");
  await Promise.all(tabs.map((page) => play([page])));
  const worn = await fromTheMenu(tabs[0], "Download the deck");
  assert(worn !== full && totals(full).every(Boolean));
  assert.deepEqual(totals(worn), totals(full));
  await tap(old, "More");
  await old.getByLabel("Your name").fill("Kim");
  await old.keyboard.press("Enter");
  await old.locator("#menu").waitFor({ state: "hidden" });
  await old.reload();
  for (const page of [old, ...tabs]) assert.equal(await fromTheMenu(page, "Download the deck"), worn);
});

test("it plays where the database never opens, in a frame without forms, and as a saved copy", async (context) => {
  const page = await visit(ADDRESS, { prepare: () => (indexedDB.open = () => ({})) });
  await playNow(page, "War of Greek Gods");
  await sees(page, "storage is full or turned off");
  writeFileSync(join(folder, "saved.html"), await page.content());
  const copy = await visit(`${pathToFileURL(join(folder, "saved.html"))}?delay=0`);
  await playNow(copy, "War of Greek Gods");
  await play([copy]);
  await copy.goto(`${await staticHost(context)}/frame`);
  await playNow(copy.frameLocator("iframe"), "Marble Master");
});

test("it names what a host's policy has blocked", async (context) => {
  const page = await (await browser.newContext()).newPage();
  for (const [policy, blocked] of [["worker-src 'none'", "Web Workers"], ["script-src 'unsafe-inline' blob:", "WebAssembly"]]) {
    await page.goto(await staticHost(context, policy));
    await sees(page, `The games need ${blocked}`);
  }
});
