// A reload, a lost connection, a restart of the server or another device loses nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site, arrangement, checkAccessible, checkFits, isOver, json, pathOf } from "./support.js";
import { play, playUntil, promptOf, sees, tap, tapAnswer } from "./support.js";

const site = Site.forTests(["--late-after", "2"]);
const FOUR = ["Kim", "Lee", "Max", "Sam"];

test("a reload, a dropped socket and a restart in mid-turn lose nothing", async () => {
  const pages = await site.table("marble", FOUR, { fields: { "Marbles to win": "40" } });
  const seer = await playUntil(pages, /^Choose two/);
  const prompt = await promptOf(seer);
  await seer.reload();
  assert.deepEqual(await promptOf(seer), prompt);

  const half = seer.locator("[data-pair]").first();
  await seer.locator(".slots .choice").first().click();
  const isIntact = async () => {
    await seer.locator("#offline").waitFor({ state: "hidden" });
    assert(await half.evaluate((box) => box.checked && box === document.activeElement));
    assert.deepEqual(await promptOf(seer), prompt);
  };
  await isIntact();
  seer.relay.goDown();
  await seer.locator("#offline").waitFor();
  seer.relay.comeUp();
  await isIntact();

  await site.server.kill();
  await seer.locator("#offline").waitFor();
  await site.server.start();
  await isIntact();

  // A move that is made while the server is down arrives when it is back.
  await seer.locator(".slots .choice").last().click();
  await site.server.kill();
  await seer.locator("#move .primary").click();
  await site.server.start();
  await sees(seer, "You secretly swap");
  await play(pages);
  assert(await isOver(pages[0]));
});

test("a half-made placement survives a hint, a restart, a reload, and news from the others", async () => {
  const pages = await site.table("marble", FOUR);
  const master = await play(pages, { answer() {}, before: (_, { title }) => title.startsWith("Place") });
  await master.locator(".sortable button").first().click();
  await master.locator(".sortable button").last().click();
  await tap(master, "Hint");
  await master.locator("#hint").waitFor();
  await site.server.kill();
  await site.server.start();
  await master.reload();
  await master.locator("#hint .arrangement").waitFor();
  assert.equal(await arrangement(master), "7 -1 0 1 3 5 -2");
  const other = pages.find((page) => page !== master);
  await tap(other, "More");
  await checkAccessible(other);
  await tap(other, "Leave my seat to a bot");
  await master.getByText("away", { exact: true }).waitFor();
  assert.equal(await arrangement(master), "7 -1 0 1 3 5 -2");
  await tap(other, "Take my seat back");
  await other.locator("#move").waitFor();
});

async function privateLink(page) {
  await tap(page, "More");
  await tap(page, "Move my seat");
  const link = await page.locator("#link").inputValue();
  await checkAccessible(page);
  await tap(page, "Back to the table");
  await page.locator("#game").waitFor();
  return pathOf(link);
}

test("a private link moves a seat, and the old device only watches", async () => {
  const [kim] = await site.table("marble", ["Kim", "Lee"]);
  const role = await kim.locator(".role").innerText();
  const tablet = await site.person();
  await tablet.getByLabel("code or link").fill(`${tablet.relay.address}${await privateLink(kim)}`);
  await tap(tablet, "Join");
  await sees(tablet, "This link brings Kim's seat");
  await tap(tablet, "Play here");
  assert.equal(await tablet.locator(".role").innerText(), role);
  assert.doesNotMatch(tablet.url(), /#/);
  await sees(kim, "Your seat has moved to another device");
  assert.equal(await kim.locator(".role").count(), 0);
  await checkFits(kim);
});

test("a friend's private link says whose seat it brings, and survives a reload", async () => {
  const [kim, lee] = await site.table("marble", ["Kim", "Lee"]);
  await kim.goto(await privateLink(lee));
  await sees(kim, "This link brings Lee's seat");
  await kim.reload();
  await sees(kim, "You already sit here as Kim");
  await checkAccessible(kim);
  await tap(kim, "Keep my own seat");
  await kim.locator("#game").waitFor();
  assert.deepEqual([(await json(kim)).seat, (await json(lee)).seat], [0, 1]);
});

test("a late person's seat goes to a bot until they return", async () => {
  const [kim, lee] = await site.table("marble", ["Kim", "Lee"], { fields: { "Marbles to win": "300" } });
  await tapAnswer(kim, await promptOf(kim));
  await kim.locator("#hurry").waitFor();
  await checkFits(kim);
  await tap(kim, "Let a bot play for Lee");
  await play([kim], { before: async () => /Round 2/.test(await kim.locator("#round").innerText()) });
  await sees(lee, "A bot is playing your seat");
  await tap(lee, "Take my seat back");
  assert.equal(await play([kim, lee], { before: (page) => page === lee }), lee);
  await tap(lee, "Log");
  await sees(lee, "Kim had a bot play for Lee");
});

test("someone who has lost their browser is let in only to an unused seat, and to none of its secrets", async () => {
  const [kim, lee, max] = await site.table("marble", ["Kim", "Lee", "Max"]);
  const role = await lee.locator(".role").innerText();
  const phone = await site.person(kim.url());
  await tap(phone, "Lost your seat?");
  await checkAccessible(phone);
  await tap(phone, "I am Lee");
  await sees(phone, "Lee's seat is in use");

  lee.relay.goDown();
  await phone.waitForTimeout(3200);
  await tap(phone, "I am Lee");
  await sees(phone, "You have asked for a seat");
  await sees(max, "someone asks for Lee's seat");
  await checkFits(max);
  await tap(kim, "Let in");
  await sees(phone, "play from the next game");
  await checkFits(phone);
  assert.equal(await phone.locator(".role").count(), 0);
  await sees(max, "Kim let another browser take Lee's seat");
  lee.relay.comeUp();
  await sees(lee, "Unless you take it back");
  await checkFits(lee);
  await tap(lee, "Take my seat back");
  await sees(phone, "You are watching");
  assert.equal(await lee.locator(".role").innerText(), role);
});
