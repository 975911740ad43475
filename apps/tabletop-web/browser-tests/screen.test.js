// A game fits one screen, whatever its names and numbers, and shows what happens in order.

import assert from "node:assert/strict";
import { test } from "node:test";
import { layoutFaults } from "./layout.js";
import { DESKTOP, PHONE, Site, checkFits, play, tap } from "./support.js";

const site = Site.forTests();
const LONG_NAMES = ["Wilhelmina Wollstonecraf", "Maximilianus", "Doug", "WWWWWWWWWWWW"];
const BIG_MARBLES = { "The seven multipliers": "-1000 -100 0 1 10 100 1000", "Marbles to win": "1000000", "Marbles at the start": "500000" };
const BIG_DECK = [1, 2, 3, 4, 5, 6].map((n) => `Mnemosyne Hekatonkheir ${n}|Of memory|54321|98765|12345|67890\n`).join("");

async function checkEverySize(page) {
  for (const viewport of [DESKTOP, { width: 1366, height: 650 }, { width: 768, height: 1024 }, { width: 390, height: 745 }, { width: 360, height: 640 }, PHONE]) {
    await page.setViewportSize(viewport);
    await checkFits(page);
  }
  await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  await checkFits(page, { mayScrollDown: true });
  await page.evaluate(() => (document.documentElement.style.fontSize = ""));
}

/** Checks everyone's page at each prompt, with and without its hint, and at the end. */
async function checkWholeGame(pages) {
  const watcher = await site.person(pages[0].url());
  await play(pages, {
    async before(page) {
      await checkEverySize(page);
      for (const other of [...pages, watcher]) await checkFits(other);
    },
  });
  for (const page of [...pages, watcher]) await checkEverySize(page);
  await tap(pages[1], "Review my choices");
  await pages[1].locator("#summary").waitFor();
  await checkEverySize(pages[1]);
  await tap(pages[0], "Replay");
  await tap(pages[0], "Last move");
  await pages[0].locator("#last[aria-disabled]").waitFor();
  await checkEverySize(pages[0]);
}

test("Marble Master fits with long names and big numbers", async () => {
  await checkWholeGame(await site.table("marble", LONG_NAMES, { fields: { ...BIG_MARBLES, "Rounds before a draw": "2" } }));
});

test("War of Greek Gods fits with long names and big powers", async () => {
  await checkWholeGame(await site.table("wgg", LONG_NAMES.slice(0, 2), { deck: BIG_DECK, fields: { "Rounds before a draw": "3" } }));
});

test("every hint fits, is shown on the board or as a picture, and is played with a tap", async () => {
  const fields = { "Rounds before a draw": "1" };
  for (const pages of [await site.table("marble", LONG_NAMES, { fields }), await site.table("wgg", ["Kim", "Lee"], { fields })]) {
    await play(pages, {
      async answer(page, { id, title }) {
        if (!title.startsWith("Get ready") && (await page.locator("[value=ready]").count()) === 0) {
          await tap(page, "Hint");
          await page.locator("#hint").waitFor();
          assert((await page.locator("[data-mark=hint], [data-tag=hint], #hint .arrangement").count()) > 0, title);
          await checkFits(page);
        }
        await tap(page, /^(Play it|Ready for)/);
        await page.locator(`#${id}`).waitFor({ state: "detached" });
      },
    });
  }
});

test("the check of a layout finds each kind of fault", async () => {
  const [page] = await site.table("marble", ["Kim"]);
  await page.evaluate(() => {
    document.querySelector("#panel").style.minHeight = "30rem";
    document.querySelector("#round").style.marginLeft = "-2rem";
    document.querySelector(".count").style.transform = "translateX(-18.5rem) translateY(-.2rem)";
    document.querySelector("#status").style.fontSize = "10px";
  });
  assert.match((await page.evaluate(layoutFaults, false)).join(), /too tall.*is only 10px.*"Round 1" is cut off.*"20" lies on/);
});

test("a roll is seen whole, under its own round, however soon the other person moves", async () => {
  const pages = await site.table("wgg", ["Kim", "Lee"], { deck: BIG_DECK, fields: { "Rounds before a draw": "3" } });
  const watcher = await site.person(pages[0].url(), { reducedMotion: "no-preference" });
  await watcher.evaluate(() => {
    window.seen = [];
    const text = (selector) => document.querySelector(selector)?.textContent;
    const look = () => {
      const points = document.querySelector(".points, .versus");
      const roll = document.querySelector("[data-roll]")?.dataset.roll;
      window.seen.push({ roll, at: performance.now(), round: text("#round"), isOver: !!text(".result"), isPlain: points && getComputedStyle(points).opacity === "1" });
    };
    setInterval(look, 20);
  });
  await play(pages);
  await watcher.locator(".result").waitFor();
  await watcher.waitForTimeout(1500);
  const seen = (await watcher.evaluate(() => window.seen)).filter(({ roll }) => roll);
  assert.deepEqual([...new Set(seen.map(({ roll }) => roll))], ["g1r1", "g1r2", "g1r3"]);
  for (const round of [1, 2, 3]) {
    const ofRound = seen.filter(({ roll }) => roll === `g1r${round}`);
    assert(ofRound.some(({ isPlain }) => isPlain), `the points of round ${round} were never seen`);
    assert(ofRound.every((look) => look.round.startsWith(`Round ${round}`)));
    assert(!ofRound[0].isOver, "the verdict came before the dice");
  }
});

test("with large text the main button is in view, and the front page fits a narrow phone", async () => {
  const prepare = (page) => page.addInitScript(() => addEventListener("readystatechange", () => (document.documentElement.style.fontSize = "130%"), true));
  const pages = await site.table("marble", LONG_NAMES, { prepare, fields: { "Rounds before a draw": "1" } });
  await play(pages, {
    async before(page) {
      await checkFits(page, { mayScrollDown: true });
      assert(await page.locator("#move").evaluate((form) => form.getBoundingClientRect().bottom <= innerHeight + 1));
    },
  });
  const front = await site.person("/", { viewport: { width: 320, height: 500 } });
  await checkFits(front, { mayScrollDown: true });
  assert(await front.locator(".ladder span").evaluateAll((levels) => levels.every((level) => level.scrollHeight <= 44)));
});
