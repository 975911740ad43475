// Takes a picture of every screen, on a phone and a desktop, light and dark: npm run screenshots -- FOLDER

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { layoutFaults } from "./layout.js";
import { DESKTOP, PHONE, Site, pathOf, play, promptOf, sees, tap, tapAnswer, upload } from "./support.js";

const folder = process.argv[2] ?? "../../target/screenshots";
mkdirSync(folder, { recursive: true });
const site = await new Site().start(["--late-after", "3"]);
const taken = new Set();

async function shoot(page, name) {
  if (taken.has(name)) return;
  taken.add(name);
  for (const [device, viewport] of [["desktop", DESKTOP], ["phone", PHONE]]) {
    await page.setViewportSize(viewport);
    const mayScrollDown = (await page.locator(".screen").count()) === 0;
    for (const fault of await page.evaluate(layoutFaults, mayScrollDown)) console.log(`${name}, ${device}: ${fault}`);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(folder, `${name}-${device}-${colorScheme}.png`), fullPage: true });
    }
  }
}

async function shootOverlay(page, opener, name) {
  await tap(page, opener);
  await shoot(page, name);
  await page.keyboard.press("Escape");
}

const shootPrompts = (game, pages) => async (page, { title }) => {
  const isFirst = (await page.locator("#round").innerText()) === "Round 1";
  const name = `${game}-${title.split(" ")[0].toLowerCase()}${isFirst ? "-first" : ""}`;
  if (/^Pick/.test(title) && (await page.locator(".picked").count()) < 2) return;
  if (!taken.has(name) && (name === `${game}-pick` || name === `${game}-send`)) {
    for (const [at, other] of pages.entries()) if (other !== page) await shoot(other, `${game}-${at === 4 ? "watching" : "waiting"}`);
    await tap(page, "Hint");
    await page.locator("#hint").waitFor();
    await shootOverlay(page, "Why?", `${game}-explanation`);
    await shootOverlay(page, "Log", `${game}-log`);
  }
  await shoot(page, name);
};

async function beforeAGame() {
  const page = await site.person();
  await shoot(page, "front");
  await shootOverlay(page, "How to play", "rules");
  await page.goto("/new/wgg");
  await upload(page, "Zeus|Sky|1|2|x|4\nHera|1\n");
  await tap(page, "Make the table");
  await page.locator(".fault").waitFor();
  await shoot(page, "new-table");
  await page.goto("/tables/NOSUCH");
  await shoot(page, "refusal");

  const kim = await site.makeTable("marble", "Kim", ["human", "greedy", "human"]);
  await shoot(await site.person(kim.url()), "join");
  const lee = await site.join(kim.url(), "Lee Ann");
  await shoot(kim, "lobby");
  await tap(lee, "More");
  await tap(lee, "Move my seat");
  await shoot(lee, "private-link");
  await kim.goto(pathOf(await lee.locator("#link").inputValue()));
  await sees(kim, "You already sit here");
  await shoot(kim, "someone-elses-link");
}

async function whenThingsGoWrong() {
  const [kim, lee] = await site.table("marble", ["Kim", "Lee", "Max"]);
  await shootOverlay(kim, "More", "menu");
  await tap(kim, "More");
  await shootOverlay(kim, "Invite people to watch", "share");
  await lee.close();
  await tapAnswer(kim, await promptOf(kim));
  await kim.locator("#hurry").waitFor();
  await shoot(kim, "late");
  await shootOverlay(kim, "Someone has gone", "who-has-gone");
  const stranger = await site.person(kim.url());
  await tap(stranger, "Lost your seat?");
  await shoot(stranger, "ask");
  await Promise.all([stranger.waitForEvent("load"), tap(stranger, "I am Lee")]);
  await sees(stranger, "You have asked");
  await shoot(stranger, "asking");
  await shoot(kim, "asked");
  await tap(kim, "More");
  await kim.getByText("Close the table").click();
  await tap(kim, "Yes, close it");
  await sees(kim, "This table is closed");
  await shoot(kim, "closed");
}

async function warOfGreekGods() {
  const [page] = await site.table("wgg", ["Kim"]);
  await play([page], { before: shootPrompts("wgg", []) });
  await shoot(page, "wgg-over");
  await shootOverlay(page, "Reset the deck", "wgg-reset");
  await tap(page, "Review my choices");
  await shoot(page, "wgg-review");
  await page.goto("/");
  await tap(page, "Play now");
  await page.locator("#game").waitFor();
  await page.goto("/");
  await shoot(page, "front-with-tables");
}

async function marbleMaster() {
  const people = await site.table("marble", ["Kim", "Lee", "Max", "Sam"], { fields: { Seed: "5", "Marbles to win": "100" } });
  const watcher = await site.person(people[0].url());
  await play(people, { before: shootPrompts("marble", [...people, watcher]) });
  await shoot(people[0], "marble-over");
  await tap(people[1], "Review my choices");
  await shoot(people[1], "marble-review");
  await tap(people[0], "Play again");
  await tap(people[0], "Cover");
  await shoot(people[0], "marble-covered");
  await shoot(people[2], "marble-result-kept");
  await watcher.goto(`${watcher.url()}/games/1?step=15`);
  await shoot(watcher, "replay");
}

try {
  for (const screens of [beforeAGame, whenThingsGoWrong, warOfGreekGods, marbleMaster]) {
    await screens();
    await site.sendEveryoneHome();
  }
} finally {
  await site.stop();
}
