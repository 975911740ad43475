// Takes a picture of every screen, on a phone and a desktop, light and dark: npm run screenshots -- FOLDER

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DESKTOP, PHONE, Site, play } from "./support.js";

const folder = process.argv[2] ?? "../../target/screenshots";
mkdirSync(folder, { recursive: true });
const site = await Site.start("--late-after", "600");
const taken = new Set();

async function shoot(page, name) {
  if (taken.has(name)) return;
  taken.add(name);
  await page.evaluate(() => document.querySelector("#page > .notice")?.remove());
  for (const [device, viewport] of [["desktop", DESKTOP], ["phone", PHONE]]) {
    for (const colorScheme of ["dark", "light"]) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      await page.evaluate(() => scrollTo(0, 0));
      await page.screenshot({ path: join(folder, `${name}-${device}-${colorScheme}.png`), fullPage: true });
    }
  }
}

const click = (page, name) => page.getByRole("button", { name }).or(page.getByRole("link", { name })).first().click();
const shootPrompts = (game, pages) => async (page, { title }) => {
  const round = await page.locator("#round").innerText();
  const name = `${game}-${title.split(" ")[0].toLowerCase()}${/^Round 1$/.test(round) ? "-first" : ""}`;
  if (/^Pick/.test(title) && (await page.locator(".picked").count()) < 2) return;
  if (name === `${game}-pick` || name === `${game}-send`) {
    for (const [at, other] of pages.entries()) if (other !== page) await shoot(other, `${game}-${at === 4 ? "watching" : "waiting"}`);
    if (!taken.has(name)) await click(page, "Hint").then(() => page.locator("#hint").waitFor());
  }
  await shoot(page, name);
};

const page = await site.person();
await shoot(page, "front");
await click(page, "How to play");
await shoot(page, "rules");
await page.goto(`${site.address}/new/wgg`);
await page.getByText("Settings").click();
await shoot(page, "new-table");
await page.getByLabel("Your own deck").setInputFiles({ name: "deck", mimeType: "text/plain", buffer: Buffer.from("Zeus|Sky|1|2|x|4\nHera|1\n") });
await click(page, "Make the table");
await shoot(page, "refusal");
await page.goto(`${site.address}/new/marble`);
await page.getByLabel("Your name").fill("Kim");
await click(page, "Make the table");
await shoot(page, "lobby");
await shoot(await site.person(page.url()), "join");
await click(page, "More");
await shoot(page, "menu");
await click(page, "Move my seat");
await shoot(page, "private-link");

await page.goto(`${site.address}/new/wgg`);
await page.getByLabel("Seat 2").selectOption("greedy");
await page.getByText("Settings").click();
await page.getByLabel("Seed").fill("4");
await click(page, "Make the table");
await play([page], { before: shootPrompts("wgg", []) });
await shoot(page, "wgg-over");
await page.goto(site.address);
await shoot(page, "front-with-tables");

const people = await site.marbleTable(["Kim", "Lee", "Max", "Sam"], { seed: "5", goal: "100" });
const watcher = await site.person(people[0].url());
await play(people, { before: shootPrompts("marble", [...people, watcher]) });
await shoot(people[0], "marble-over");
await click(people[1], "Review my choices");
await shoot(people[1], "review");
await click(people[1], "See the table as you saw it");
await shoot(people[1], "review-table");
await click(people[0], "Play again");
await click(people[0], "Cover");
await shoot(people[0], "marble-covered");
await watcher.goto(`${watcher.url()}/games/1?step=15`);
await shoot(watcher, "replay");
await site.stop();
