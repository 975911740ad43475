// A real server and a real Chromium, and people who use them.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { layoutFaults } from "./layout.js";
import { Relay } from "./relay.js";
import { Server } from "./server.js";

/** What the browser of a small phone leaves for the page. */
export const PHONE = { width: 375, height: 553 };
export const DESKTOP = { width: 1280, height: 800 };

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(found, "Chromium is not on PATH: install it, or name it in CHROMIUM");
  return found;
}

export function launchChromium(...flags) {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu", ...flags];
  return chromium.launch({ executablePath: findChromium(), args });
}

export class Site {
  /** Script errors, refusals by the content security policy, and requests to other hosts. */
  faults = [];
  relays = [];

  /** A site that runs while this file's tests do. */
  static forTests(flags = [], program = undefined) {
    const site = new Site();
    before(() => site.start(flags, program));
    afterEach(() => site.sendEveryoneHome());
    after(() => site.stop());
    return site;
  }

  async start(flags, program) {
    this.server = await new Server(flags, program).start();
    this.browser = await launchChromium();
    return this;
  }

  async sendEveryoneHome() {
    for (const context of this.browser.contexts()) await context.close();
    this.relays.splice(0).forEach((relay) => relay.stop());
    assert.deepEqual(this.faults.splice(0), []);
  }

  async stop() {
    await this.sendEveryoneHome();
    await this.browser.close();
    await this.server.stop();
  }

  /** Another person's phone, with a link of its own as its `relay`. It opens the path of `link`. */
  async person(link = "/", { prepare, ...options } = {}) {
    const relay = await Relay.start(this.server.address);
    this.relays.push(relay);
    const context = await this.browser.newContext({ baseURL: relay.address, viewport: PHONE, reducedMotion: "reduce", ...options });
    const page = Object.assign(await context.newPage(), { relay });
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && this.faults.push(line.text()));
    page.on("request", (request) => request.url().startsWith(relay.address) || this.faults.push(request.url()));
    await prepare?.(page);
    await page.goto(pathOf(link));
    return page;
  }

  /** Makes a table through the form. Each of `seats` is a bot, or `human`. `fields` are by their labels. */
  async makeTable(game, name, seats, { fields = {}, deck, ...options } = {}) {
    const page = await this.person(`/new/${game}`, options);
    await page.getByLabel("Your name").fill(name);
    for (const [at, seat] of seats.entries()) await page.getByLabel(`Seat ${at + 2}`).selectOption(seat);
    await page.getByLabel("Let everyone ask for hints").check();
    if (deck) await upload(page, deck);
    await page.getByText("Settings").click();
    for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
    await tap(page, "Make the table");
    await page.locator("#lobby, #game").waitFor();
    return page;
  }

  async join(link, name, options) {
    const page = await this.person(link, options);
    await page.getByLabel("Your name").fill(name);
    await tap(page, "Sit down");
    await page.locator(".tag.you").waitFor();
    return page;
  }

  /** A game that has begun, with a page for each name and `greedy` in the other seats. */
  async table(game, [first, ...others], { fields, deck, ...options } = {}) {
    const seats = Array.from({ length: game === "wgg" ? 1 : 3 }, (_, at) => (at < others.length ? "human" : "greedy"));
    const usual = game === "wgg" ? { Seed: "4" } : { Seed: "1", "Marbles to win": "60" };
    const pages = [await this.makeTable(game, first, seats, { fields: { ...usual, ...fields }, deck, ...options })];
    for (const name of others) pages.push(await this.join(pages[0].url(), name, options));
    for (const page of pages) await page.locator("#game").waitFor();
    return pages;
  }
}

export const pathOf = (link) => link.replace(/^http:\/\/[^/]+/, "");

export const control = (page, name) => page.getByRole("button", { name }).or(page.getByRole("link", { name })).first();

export const tap = (page, name) => control(page, name).click();

/** Waits until the page shows these words. */
export const sees = (page, words) => page.getByText(words).filter({ visible: true }).first().waitFor();

export const upload = (page, deck) =>
  page.getByLabel("Your own deck").setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(deck) });

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

/** What the JSON routes give this browser. */
export async function json(page, path = page.url()) {
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  return (await fetch(new URL(pathOf(path), page.relay.address), { headers: { accept: "application/json", cookie } })).json();
}

/** The id and title of the page's prompt, if it has one. */
export function promptOf(page) {
  return page.evaluate(() => {
    const prompt = document.querySelector("[id^=prompt-]");
    return prompt && { id: prompt.id, title: prompt.querySelector("h2").textContent };
  });
}

export const isOver = async (page) => (await page.locator(".result").count()) > 0;

/** The order of the cards or players that are being arranged. */
export const arrangement = (page) => page.locator(".sortable input").evaluateAll((inputs) => inputs.map((input) => input.value).join(" "));

/** Answers the page's prompt by tapping, and waits until it has gone. */
export async function tapAnswer(page, { id, title }) {
  const choices = page.locator("#game .choice");
  if (/^(Place|Order|Target|Choose two)/.test(title)) {
    await choices.first().click();
    await choices.last().click();
  }
  await (/^(Pick|Send|Choose a pillar)/.test(title) ? choices.last() : page.locator("#move .primary")).click();
  await page.locator(`#${id}`).waitFor({ state: "detached" });
}

/** Plays until the game is over, or until `before` is true of a page and its prompt. */
export async function play(pages, { answer = tapAnswer, before = () => false } = {}) {
  const deadline = Date.now() + 240_000;
  while (!(await isOver(pages[0]))) {
    assert(Date.now() < deadline, "the game is stuck");
    for (const page of pages) {
      const prompt = await promptOf(page);
      if (prompt && (await before(page, prompt))) return page;
      if (prompt) await answer(page, prompt);
    }
    await pages[0].waitForTimeout(20);
  }
  for (const page of pages) await page.locator(".result").waitFor();
}

/** Plays until someone has a prompt with such a title, and gives their page. */
export const playUntil = (pages, title) => play(pages, { before: (_, prompt) => title.test(prompt.title) });

/** Fails if anything is cut off or overlaps, or if the page scrolls. */
export async function checkFits(page, { mayScrollDown = false } = {}) {
  const where = await page.locator("#status, h1").last().textContent();
  assert.deepEqual(await page.evaluate(layoutFaults, mayScrollDown), [], `${where}, ${page.viewportSize().width}px wide`);
}

/** Fails if axe-core finds anything serious in either colour scheme, or the page is too wide. */
export async function checkAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(serious.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary]), []);
  }
  await checkFits(page, { mayScrollDown: true });
}
