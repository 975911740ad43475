// A real server and a real Chromium, and people who use them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1280, height: 800 };

const program = process.env.TABLETOP_WEB ?? join(import.meta.dirname, "../../../target/debug/tabletop-web");

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(found, "Chromium is not on PATH: install it, or name it in CHROMIUM");
  return found;
}

export class Site {
  folder = mkdtempSync(join(tmpdir(), "tabletop-web-"));
  /** Script errors, refusals by the content security policy, and requests to other hosts. */
  faults = [];

  static async start(...flags) {
    const site = Object.assign(new Site(), { flags: flags.includes("--delay") ? flags : [...flags, "--delay", "0"] });
    await site.startServer();
    const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"];
    site.browser = await chromium.launch({ executablePath: findChromium(), args });
    return site;
  }

  async startServer() {
    const port = this.address ? new URL(this.address).port : "0";
    const flags = ["--port", port, "--no-open", "--data", this.folder, ...this.flags];
    this.server = spawn(program, flags, { stdio: ["ignore", "pipe", "inherit"] });
    [this.address] = await once(createInterface(this.server.stdout), "line");
  }

  async killServer() {
    this.server.kill("SIGKILL");
    await once(this.server, "exit");
  }

  async stop() {
    await this.browser.close();
    await this.killServer();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.faults, []);
  }

  /** A page in a browser context of its own, as on another person's phone. */
  async person(path = "/", options = {}) {
    const context = await this.browser.newContext({ viewport: PHONE, reducedMotion: "reduce", ...options });
    const page = await context.newPage();
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && this.faults.push(line.text()));
    page.on("request", (request) => request.url().startsWith(this.address) || this.faults.push(request.url()));
    await page.goto(new URL(path, this.address).href);
    return page;
  }

  /** Makes a table of Marble Master through the form, and seats everyone by its link. */
  async marbleTable(names, { seed = "1", goal = "60", ...options } = {}) {
    const maker = await this.person("/new/marble", options);
    await maker.getByLabel("Your name").fill(names[0]);
    for (let seat = names.length; seat < 4; seat++) await maker.getByLabel(`Seat ${seat + 1}`).selectOption("greedy");
    await maker.getByLabel("Let everyone ask for hints").check();
    await maker.getByText("Settings").click();
    await maker.getByLabel("Marbles to win").fill(goal);
    await maker.getByLabel("Seed").fill(seed);
    await maker.getByRole("button", { name: "Make the table" }).click();
    const pages = [maker];
    for (const name of names.slice(1)) {
      const friend = await this.person(await maker.getByLabel("The link", { exact: true }).inputValue(), options);
      await friend.getByLabel("Your name").fill(name);
      await friend.getByRole("button", { name: "Sit down" }).click();
      await friend.locator(".tag.you").waitFor();
      pages.push(friend);
    }
    for (const page of pages) await page.locator("#game").waitFor();
    return pages;
  }
}

/** The id and title of the page's prompt, if it has one. */
export function promptOf(page) {
  return page.evaluate(() => {
    const prompt = document.querySelector("[id^=prompt-]");
    return prompt && { id: prompt.id, title: prompt.querySelector("h2").textContent };
  });
}

export const isOver = async (page) => (await page.locator(".result").count()) > 0;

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
  }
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
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page scrolls sideways");
}
