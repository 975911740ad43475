// Whole games, played as people play them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { DESKTOP, Site, checkAccessible, isOver, play, promptOf, tapAnswer } from "./support.js";

let site;
before(async () => (site = await Site.start()));
after(() => site.stop());

const button = (page, name) => page.getByRole("button", { name });
const answers = (page) => page.locator(".sortable input").evaluateAll((inputs) => inputs.map((input) => input.value).join(" "));

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

test("four people play Marble Master to the end, replay it, and play again", async () => {
  const pages = await site.marbleTable(["Kim", "Lee", "Max", "Sam"], { seed: "5", goal: "100" });
  const watcher = await site.person(pages[0].url(), { viewport: DESKTOP });
  const roles = await Promise.all(pages.map((page) => page.locator(".role b").innerText()));
  assert.equal(new Set(roles).size, 4);
  assert.match(await pages[0].title(), /^Your turn/);

  const checked = new Set();
  await play(pages, {
    async before(page, { title }) {
      if (!checked.has(title)) await checkAccessible(page);
      checked.add(title);
      assert.doesNotMatch(await watcher.locator("#game").innerText(), /secretly|You are the/);
    },
  });
  assert.equal(checked.size, 6);
  for (const page of [...pages, watcher]) await page.locator(".result").waitFor();
  const verdicts = await Promise.all(pages.map((page) => page.locator("#status").innerText()));
  assert.equal(verdicts.filter((verdict) => verdict === "You win!").length, 1);
  assert.match(await pages[0].locator("#announcer").textContent(), /wins and becomes the Marble Master/);
  await checkAccessible(pages[0]);
  await checkAccessible(watcher);
  assert.match((await download(pages[0], "Download the record")).text, /"names":\["Kim","Lee","Max","Sam"\][^]*"result"/);

  await watcher.getByRole("link", { name: "Replay with every secret" }).click();
  await watcher.getByRole("link", { name: "Next move" }).click();
  await watcher.getByRole("heading", { name: "move 2 of" }).waitFor();
  await watcher.keyboard.press("ArrowRight");
  await watcher.getByRole("heading", { name: "move 3 of" }).waitFor();
  assert.equal(await watcher.locator(".slots .face").count(), 7);
  await checkAccessible(watcher);

  assert.equal(await watcher.getByRole("link", { name: "Review my choices" }).count(), 0);
  await pages[2].getByRole("link", { name: "Review my choices" }).click();
  assert.match(await pages[2].locator(".mistake").first().innerText(), /^Round \d+: [^]*You chose[^]*Better[^]*% to win/);
  await checkAccessible(pages[2]);
  await pages[2].getByRole("link", { name: "See the table as you saw it" }).first().click();
  await pages[2].getByRole("link", { name: "Show every secret" }).waitFor();
  assert.match(await pages[2].locator(".tag.you").locator("..").innerText(), /Max/);

  await button(pages[1], "Play again").click();
  await pages[0].getByRole("heading", { name: "Round 1", exact: true }).waitFor();
});

test("the front page offers the ladder, and seats the bots that are chosen", async () => {
  const page = await site.person();
  const marble = page.getByRole("region", { name: "Marble Master" });
  assert.match(await marble.locator(".ladder").innerText(), /Beginner\s+Easy\s+Medium\s+bluffer[^]*Hard/);
  await marble.getByRole("radio", { name: "Hard" }).check();
  await marble.getByRole("button", { name: "Play now" }).click();
  await page.locator("#game").waitFor();
  const table = await page.request.get(page.url(), { headers: { accept: "application/json" } });
  assert.deepEqual((await table.json()).seats, ["human", "expert", "expert", "expert"]);
});

test("War of Greek Gods is played with an uploaded deck, which comes back changed", async () => {
  const page = await site.person();
  await checkAccessible(page);
  await page.getByRole("link", { name: "Play with friends" }).last().click();
  await checkAccessible(page);
  const upload = async (deck) => {
    await page.getByLabel("Your own deck").setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(deck) });
    await button(page, "Make the table").click();
  };
  await upload("Zeus,Sky,1,2,x,4\n");
  await page.getByText("line 1: Air").waitFor();
  await checkAccessible(page);
  await button(page, "Go back").click();

  const deck = [1, 2, 3, 4, 5, 6].map((n) => `<b>Νίκη ${n},Goddess of a Very Long Description,30,20,10,40\r\n`).join("");
  await upload(deck);
  await page.getByText("Waiting for 1 more player").waitFor();
  await checkAccessible(page);
  await button(page, "Add a bot").click();
  await button(page, "Hint").click();
  await page.locator(".hinted").waitFor();
  assert.equal(await page.locator(".god").getByText("<b>Νίκη").count(), 6);
  await checkAccessible(page);
  await play([page]);
  await checkAccessible(page);

  await button(page, "More").click();
  const saved = await download(page, "Download the deck");
  assert.equal(saved.name, "GameCards.dat");
  assert.match(saved.text, /,0(,|\r\n)/);
  assert.equal(saved.text.replaceAll(/,\d+/g, ""), deck.replaceAll(/,\d+/g, ""));
});

test("a game is played from the front page with the keyboard alone", async () => {
  const page = await site.person();
  const tabTo = async (selector) => {
    for (let presses = 0; !(await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)); presses++) {
      assert(presses < 60, `Tab does not reach ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  const answer = async (page, { id, title }) => {
    if (/^(Place|Order)/.test(title)) {
      await tabTo(".sortable li:first-child button");
      const [first, second, ...rest] = (await answers(page)).split(" ");
      await page.keyboard.press("ArrowRight");
      assert.equal(await answers(page), [second, first, ...rest].join(" "));
    }
    for (let chosen = 0; /^(Target|Choose two)/.test(title) && chosen < 2; chosen++) {
      await tabTo("[data-pair]:not(:checked)");
      await page.keyboard.press("Space");
    }
    await tabTo(/^(Pick|Send|Choose a pillar)/.test(title) ? "button.choice" : "#move .primary");
    await page.keyboard.press("Enter");
    await page.locator(`#${id}`).waitFor({ state: "detached" });
  };
  for (const game of ["Marble Master", "War of Greek Gods"]) {
    await tabTo(`[aria-label="${game}"] .primary`);
    await page.keyboard.press("Enter");
    await page.locator("#game").waitFor();
    await play([page], { answer });
    assert(await isOver(page));
    await tabTo(".home");
    await page.keyboard.press("Enter");
    await page.getByText("Your tables").waitFor();
  }

  // Those deals may not have asked for every kind of move, so four seats make sure of it.
  const [pages, asked] = [await site.marbleTable(["A", "B", "C", "D"]), new Set()];
  for (const seated of pages) {
    await page.context().addCookies(await seated.context().cookies());
    await page.goto(seated.url());
    const prompt = await promptOf(page);
    asked.add(prompt.title);
    await answer(page, prompt);
  }
  assert.equal(asked.size, 3);
});

test("cards are placed by dragging, and a role can be covered", async () => {
  const pages = await site.marbleTable(["Kim", "Lee", "Max", "Sam"]);
  const master = await play(pages, { before: (_, { title }) => title.startsWith("Place") });
  const cards = master.locator(".sortable button");
  await cards.first().dragTo(cards.last());
  assert.equal(await answers(master), "-1 0 1 3 5 7 -2");
  assert.match(await cards.last().innerText(), /×-2\s+-12/);

  await button(master, "Cover").click();
  assert.doesNotMatch(await master.locator("#game").innerText(), /Master|Place/);
  await master.reload();
  await button(master, "Uncover").click();
  await tapAnswer(master, await promptOf(master));
});
