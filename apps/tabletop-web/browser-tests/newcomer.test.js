// A first visit, and the next.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site, checkAccessible, play, playUntil, promptOf, sees, tap, tapAnswer } from "./support.js";

const site = Site.forTests();

test("a name is asked for once, a tip is shown once, and the front page has tables and results", async () => {
  const page = await site.person();
  const offer = page.getByRole("region", { name: "War of Greek Gods" });
  await offer.getByLabel("Your name").fill("Mary Ann");
  await tap(offer, "Play now");
  await sees(page, "Mary Ann");
  const tips = [];
  const readTip = async () => void tips.push(...(await page.locator("[data-note^=tip]:visible").allInnerTexts()));
  await play([page], { before: readTip });
  await sees(page, "Powers last");
  await tap(page, "Dismiss");
  await page.reload();
  await readTip();
  assert(tips.length > 0);
  assert.equal(new Set(tips).size, tips.length);

  await tap(page, "Front page");
  assert.equal(await page.getByLabel("Your name").filter({ visible: true }).count(), 0);
  await tap(page, "Play now");
  await sees(page, "Mary Ann");
  await page.locator("#move").waitFor();
  await tap(page, "Front page");
  assert.match(await page.locator("main").innerText(), /^Your tables\s+Marble Master\s+Round 1[^]*your turn[^]*Finished/);
  assert.match(await page.locator("#results").innerText(), /War of Greek Gods\s+\w+\s+won [01] of 1/);
  await checkAccessible(page);
});

test("a name that is typed on the front page is there for either game, and for a table with friends", async () => {
  const page = await site.person();
  await page.getByLabel("Your name").first().fill("Mary Ann");
  assert.equal(await page.getByLabel("Your name").last().inputValue(), "Mary Ann");
  await tap(page, "Play with friends");
  await tap(page, "Make the table");
  await sees(page, "Mary Ann");
});

test("each role has its tip, and the exchange has one after the first round", async () => {
  const pages = await site.table("marble", ["Kim", "Lee", "Max", "Sam"], { fields: { "Marbles to win": "100" } });
  const tips = new Set();
  await play(pages, {
    async before(page) {
      // The first note says that the seed was chosen.
      if (await page.locator("[data-note$=seeded]").isVisible()) await tap(page, "Dismiss");
      tips.add(await page.evaluate(() => document.querySelector(".note:not([hidden])")?.dataset.note));
      return tips.has("tip-marble-exchange");
    },
  });
  for (const name of ["place", "order", "swap", "target", "pick", "ordinary", "exchange"]) assert(tips.has(`tip-marble-${name}`), name);
});

test("the title and a sound say whose turn it is, and the sound can be turned off", async () => {
  const countNotes = () => {
    const { start } = OscillatorNode.prototype;
    window.notes = 0;
    OscillatorNode.prototype.start = function (...when) {
      window.notes++;
      start.apply(this, when);
    };
  };
  const pages = await site.table("wgg", ["Kim", "Lee"], { prepare: (page) => page.addInitScript(countNotes) });
  const host = await playUntil(pages, /^Choose a pillar/);
  const guest = pages.find((page) => page !== host);
  await tap(host, "More");
  await host.getByLabel("Play a sound").uncheck();
  await host.reload();
  await guest.locator("#round").click();
  assert.deepEqual([await host.title(), await guest.title()], ["Your turn · War of Greek Gods", "War of Greek Gods"]);
  await playUntil([host], /^Send/);
  await tapAnswer(host, await promptOf(host));
  await guest.locator("#move").waitFor();
  assert.match(await guest.title(), /^Your turn/);
  assert.equal(await guest.evaluate(() => window.notes), 2);
  await play(pages, { before: (page) => page === host });
  assert.equal(await host.evaluate(() => window.notes), 0);
});

test("the link for watching is shared during play", async () => {
  const [kim] = await site.table("marble", ["Kim"]);
  await tap(kim, "More");
  await tap(kim, "Invite people to watch");
  await checkAccessible(kim);
  const watcher = await site.person(await kim.locator("#watch-link").inputValue());
  await sees(watcher, "You are watching");
});
