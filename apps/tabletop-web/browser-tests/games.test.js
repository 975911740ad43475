// Whole games, played as people play them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, Site, arrangement, checkAccessible, checkFits, download, isOver, json } from "./support.js";
import { play, playUntil, promptOf, sees, tap, tapAnswer, upload } from "./support.js";

const site = Site.forTests();
const FOUR = ["Kim", "Lee", "Max", "Sam"];

test("four people play Marble Master to the end, replay it, and play again", async () => {
  const pages = await site.table("marble", FOUR, { fields: { Seed: "5", "Marbles to win": "100" } });
  const watcher = await site.person(pages[0].url(), { viewport: DESKTOP });
  const roles = await Promise.all(pages.map((page) => page.locator(".role b").innerText()));
  assert.equal(new Set(roles).size, 4);
  assert.match(await pages[0].title(), /^Your turn/);

  const checked = new Set();
  await play(pages, {
    async before(page, { title }) {
      if (!checked.has(title)) await checkAccessible(page);
      checked.add(title);
      for (const other of [...pages, watcher]) await checkFits(other);
      assert.doesNotMatch(await watcher.locator("#game").innerText(), /secretly|You are the/);
    },
  });
  assert.equal(checked.size, 6);
  await watcher.locator(".result").waitFor();
  for (const page of [...pages, watcher]) await checkFits(page);
  const verdicts = await Promise.all(pages.map((page) => page.locator("#status").innerText()));
  assert.equal(verdicts.filter((verdict) => verdict === "You win!").length, 1);
  assert.match(await pages[0].locator("#announcer").textContent(), /wins and becomes the Marble Master/);
  await checkAccessible(pages[0]);
  await checkAccessible(watcher);
  await tap(pages[0], "More");
  assert.match((await download(pages[0], "Download the record")).text, /"names":\["Kim","Lee","Max","Sam"\][^]*"result"/);

  await tap(pages[0], "Close");

  await tap(watcher, "Replay");
  await watcher.getByRole("link", { name: "Next move" }).click();
  await watcher.getByRole("heading", { name: "move 2 of" }).waitFor();
  await watcher.keyboard.press("ArrowRight");
  await watcher.getByRole("heading", { name: "move 3 of" }).waitFor();
  assert.equal(await watcher.locator(".slots .face").count(), 7);
  await tap(watcher, "Jump");
  await tap(watcher, "Round 3");
  await watcher.getByRole("heading", { name: "Round 3", exact: true }).waitFor();
  await tap(watcher, "See as one player");
  await tap(watcher, "Sam");
  await sees(watcher, "See as another");
  assert.equal(await watcher.locator(".race .tag.known").count(), 0);
  await checkAccessible(watcher);

  assert.equal(await watcher.getByRole("link", { name: "Review my choices" }).count(), 0);
  await pages[2].getByRole("link", { name: "Review my choices" }).click();
  assert.match(await pages[2].locator("#panel").innerText(), /Round \d+: [^]*You chose[^]*%[^]*Better[^]*%/);
  await checkFits(pages[2]);
  await checkAccessible(pages[2]);
  await tap(pages[2], "Replay from here");
  await sees(pages[2], "See as another");
  assert.match(await pages[2].locator(".tag.you").locator("..").innerText(), /Max/);
  await checkFits(pages[2]);

  await tap(pages[1], "Play again");
  await pages[1].getByRole("heading", { name: "Round 1", exact: true }).waitFor();
  await sees(pages[0], "This was game 1. Game 2 waits for your move");
  assert.equal(await pages[0].locator("#status").innerText(), verdicts[0]);
  await checkFits(pages[0]);
  await tap(pages[0], "Go to game 2");
  await pages[0].getByRole("heading", { name: "Round 1", exact: true }).waitFor();
});

test("the front page offers the ladder, and seats the bots that are chosen", async () => {
  const page = await site.person();
  const marble = page.getByRole("region", { name: "Marble Master" });
  assert.match(await marble.locator(".ladder").innerText(), /Beginner\s+Easy\s+Medium\s+bluffer[^]*Hard/);
  await marble.getByRole("radio", { name: "Hard" }).check();
  await marble.getByRole("button", { name: "Play now" }).click();
  await page.locator("#game").waitFor();
  assert.deepEqual((await json(page)).seats, ["human", "expert", "expert", "expert"]);
});

test("War of Greek Gods is played with an uploaded deck, which comes back changed", async () => {
  const page = await site.person();
  await checkAccessible(page);
  await page.getByRole("link", { name: "Play with friends" }).last().click();
  await checkAccessible(page);
  await upload(page, "Zeus,Sky,1,2,x,4\n");
  await tap(page, "Make the table");
  await sees(page, "Line 1: Air");
  await checkAccessible(page);

  const deck = [1, 2, 3, 4, 5, 6].map((n) => `<b>Νίκη ${n},Goddess of a Very Long Description,30,20,10,40\r\n`).join("");
  await upload(page, deck);
  await tap(page, "Make the table");
  await page.getByText("Waiting for 1 more player").waitFor();
  await checkAccessible(page);
  await tap(page, "Add a bot");
  await tap(page, "Hint");
  await page.locator("[data-mark=hint]").waitFor();
  assert.equal(await page.locator(".god").getByText("<b>Νίκη").count(), 6);
  await checkAccessible(page);
  await play([page], { before: (page) => checkFits(page) });
  await checkFits(page);
  await checkAccessible(page);

  await tap(page, "More");
  const saved = await download(page, "Download the deck");
  assert.equal(saved.name, "GameCards.dat");
  assert.match(saved.text, /,0(,|\r\n)/);
  assert.equal(saved.text.replaceAll(/,\d+/g, ""), deck.replaceAll(/,\d+/g, ""));
});

test("a game is played from the front page with the keyboard alone", async () => {
  const tabTo = async (page, selector) => {
    for (let presses = 0; !(await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)); presses++) {
      assert(presses < 60, `Tab does not reach ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  const answer = async (page, { id, title }) => {
    await page.locator("#game [aria-disabled]").first().waitFor({ state: "detached" });
    if (/^(Place|Order)/.test(title)) {
      await tabTo(page, ".sortable li:first-child button");
      const [first, second, ...rest] = (await arrangement(page)).split(" ");
      await page.keyboard.press("ArrowRight");
      assert.equal(await arrangement(page), [second, first, ...rest].join(" "));
    }
    for (let chosen = 0; /^(Target|Choose two)/.test(title) && chosen < 2; chosen++) {
      await tabTo(page, "[data-pair]:not(:checked)");
      await page.keyboard.press("Space");
    }
    await tabTo(page, /^(Pick|Send|Choose a pillar)/.test(title) ? "button.choice" : "#move .primary");
    await page.keyboard.press("Enter");
    await page.locator(`#${id}`).waitFor({ state: "detached" });
  };
  const page = await site.person();
  for (const game of ["Marble Master", "War of Greek Gods"]) {
    await tabTo(page, `[aria-label="${game}"] .primary`);
    await page.keyboard.press("Enter");
    await page.locator("#game").waitFor();
    await play([page], { answer });
    assert(await isOver(page));
    await tabTo(page, ".home");
    await page.keyboard.press("Enter");
    await page.getByText("Your tables").waitFor();
  }

  // Those deals may not have asked for every kind of move, so four seats make sure of it.
  const asked = new Set();
  for (const seated of await site.table("marble", FOUR)) {
    const prompt = await promptOf(seated);
    asked.add(prompt.title);
    await answer(seated, prompt);
  }
  assert.equal(asked.size, 3);
});

test("cards are placed by dragging, and a role can be covered", async () => {
  const pages = await site.table("marble", FOUR);
  const master = await playUntil(pages, /^Place/);
  const cards = master.locator(".sortable button");
  await cards.first().click({ trial: true });
  await cards.first().dragTo(cards.last());
  assert.equal(await arrangement(master), "-1 0 1 3 5 7 -2");
  assert.match(await cards.last().innerText(), /×-2\s+-12/);

  await tap(master, "Cover");
  assert.doesNotMatch(await master.locator("#game").innerText(), /Master|Place/);
  await master.reload();
  await tap(master, "Uncover");
  await tapAnswer(master, await promptOf(master));
});

test("a game that ends while its secrets are covered shows its result", async () => {
  const pages = await site.table("marble", ["Kim", "Lee"], { fields: { "Rounds before a draw": "1" } });
  await tap(pages[0], "More");
  await tap(pages[0], "Leave my seat to a bot");
  await tap(pages[0], "Cover");
  await play([pages[1]]);
  await pages[0].locator(".result").waitFor();
  assert.equal(await pages[0].locator(".race .tag.known").filter({ visible: true }).count(), 4);
  await tap(pages[0], "Play again");
  await tap(pages[0], "Uncover");
  await sees(pages[0], "You are");
});

test("a covered Seer's cards show nothing, and a tap plays nothing", async () => {
  const seer = await playUntil(await site.table("marble", FOUR), /^Choose two/);
  const card = seer.locator(".slots .choice").first();
  await card.click();
  await tap(seer, "Cover");
  const looks = await seer.locator(".slot").evaluateAll((slots) => slots.map((slot) => getComputedStyle(slot).boxShadow + getComputedStyle(slot).translate));
  assert.deepEqual([...new Set(looks)], ["nonenone"]);
  await card.click();
  assert.equal(await seer.locator("[data-pair]:checked").count(), 1);
});
