// People put their own mistakes right.

import assert from "node:assert/strict";
import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Site, checkAccessible, checkFits, control, json, play, sees, tap, upload } from "./support.js";

const site = Site.forTests();

test("a name is changed, a person stands up, and the maker removes people and closes the table", async () => {
  const kim = await site.makeTable("marble", "Kim", ["human", "greedy", "human"]);
  const lee = await site.join(kim.url(), "Le");
  await tap(lee, "Change name");
  await lee.getByLabel("Your name").fill("kim");
  await lee.getByRole("button", { name: "Change" }).click();
  await lee.locator("#menu .fault").waitFor();
  await lee.getByLabel("Your name").fill("Lee Ann, Jr.");
  await lee.getByRole("button", { name: "Change" }).click();
  await sees(kim, "Lee Ann, Jr.");
  await checkAccessible(kim);

  assert.equal(await control(lee, "Remove").count(), 0);
  await tap(lee, "Stand up");
  await sees(kim, "Waiting for 2 more players");
  await tap(lee, "Sit down");
  await tap(kim, "Remove Lee Ann, Jr.");
  await sees(lee, "The table's maker removed you");
  await tap(kim, "Remove");
  await sees(lee, "Waiting for 3 more players");

  await tap(kim, "More");
  await kim.getByText("Close the table").click();
  await tap(kim, "Yes, close it");
  await sees(lee, "Kim closed it");
  await checkAccessible(lee);
  assert.deepEqual((await json(kim, "/own")).tables, []);
});

test("a wrong joiner who took the last seat is removed, and the game is dealt again", async () => {
  const [kim, stranger] = await site.table("wgg", ["Kim", "Who"]);
  await tap(kim, "More");
  await kim.getByText("Remove Who").click();
  await tap(kim, "Yes, remove them");
  await sees(stranger, "The table's maker removed you");
  const lee = await site.join(kim.url(), "Lee");
  await lee.locator("#game").waitFor();
  assert.deepEqual((await json(kim)).names, ["Kim", "Lee"]);
});

test("a table is taken off the front page, and put back", async () => {
  const [page] = await site.table("wgg", ["Kim"]);
  await tap(page, "Front page");
  await tap(page, /^Take table \w+ off this list/);
  await sees(page, "is off your list");
  assert.equal(await page.locator("#own li").count(), 0);
  await tap(page, "Undo");
  await sees(page, "Round 1");
});

test("a refusal stands beside its field, and nothing that was typed is lost", async () => {
  const page = await site.person("/new/marble");
  await page.getByLabel("Your name").fill("Kim");
  await page.getByText("Settings").click();
  for (const [label, typed, words] of [
    ["Marbles at the start", "-5", /whole number from 0 to 99/],
    ["The seven multipliers", "1 2 3", /Give seven numbers/],
    ["Marbles to win", "0", /whole number from 1 to/],
    ["Rounds before a draw", "0", /from 1 to 10,?000/],
  ]) {
    await page.getByLabel(label).fill(typed);
    await tap(page, "Make the table");
    assert.match(await page.locator(".field", { hasText: label }).locator("+ .fault").innerText(), words);
    await page.getByLabel(label).fill("");
  }
  assert.equal(await page.getByLabel("Your name").inputValue(), "Kim");

  await page.goto("/new/wgg");
  await upload(page, "");
  await tap(page, "Make the table");
  assert.match(await page.locator(".fault").innerText(), /empty/);
});

test("a refused name does not spoil Play now", async () => {
  const page = await site.person();
  await page.getByLabel("Your name").first().fill("Ash\u202a");
  await tap(page, "Play now");
  await page.locator(".fault").waitFor();
  await page.reload();
  await tap(page, "Play now");
  await page.locator("#game").waitFor();
});

test("a reset of the deck is confirmed and announced", async () => {
  const [kim, lee] = await site.table("wgg", ["Kim", "Lee"], { fields: { "Rounds before a draw": "1" } });
  await play([kim, lee]);
  await tap(kim, "Reset the deck");
  await checkAccessible(kim);
  assert.equal((await json(kim)).game_number, 1);
  await tap(kim, "Reset it, and play");
  await sees(lee, "This was game 1");
  await checkFits(lee);
  await tap(lee, "Go to game 2");
  await sees(lee, "Kim reset the deck");
});

test("a deck that is mended after its refusal must be chosen again", async () => {
  const [page, path] = [await site.person("/new/wgg"), join(site.server.folder, "deck.dat")];
  for (const bad of ["Zeus|Sky|1|2|x|4\n", ""]) {
    writeFileSync(path, bad);
    utimesSync(path, 1, 1);
    await page.getByLabel("Your own deck").setInputFiles(path);
    await tap(page, "Make the table");
    await sees(page, bad ? "Line 1" : "empty");
    writeFileSync(path, [..."ABCDEF"].map((name) => `${name}|God|10|20|10|20\n`).join(""));
    await tap(page, "Make the table");
    await sees(page, "Choose it again");
  }
  await page.getByLabel("Your own deck").setInputFiles(path);
  await tap(page, "Make the table");
  await page.locator("#lobby").waitFor();
});

test("Back closes a sheet, and leaves the table in one press once none is open", async () => {
  const page = await site.person();
  await tap(page, "Play now");
  await tap(page, "Rules");
  await page.evaluate(() => history.back());
  await page.locator("#rules").waitFor({ state: "hidden" });
  await tap(page, "More");
  await tap(page, "Close");
  await page.evaluate(() => history.back());
  await sees(page, /against Medium/);
  assert.match(await page.locator("#own li").innerText(), /[A-Z0-9]{6}, [A-Z][a-z]{2} \d/);
});

test("a browser that throws at a WebSocket plays without one", async () => {
  const prepare = (page) => page.addInitScript(() => (window.WebSocket = function () { throw new DOMException("denied", "SecurityError"); }));
  await play(await site.table("wgg", ["Kim"], { prepare, fields: { "Rounds before a draw": "1" } }));
});
