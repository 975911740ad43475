// Slow links, lost replies, blocked sockets, double taps and older phones.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site, control, isOver, json, play, playUntil, promptOf, sees, tap } from "./support.js";

const site = Site.forTests();

/** Two taps in one place, whatever is there by the time of the second. */
async function tapTwice(page, name, gap = () => page.waitForTimeout(150)) {
  await control(page, name).click({ trial: true });
  const { x, y, width, height } = await control(page, name).boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await gap();
  await page.mouse.click(x + width / 2, y + height / 2);
}

const postsTo = (page, action) => page.relay.posted.filter((path) => path.endsWith(action)).length;

for (const javaScriptEnabled of [true, false]) {
  test(`a second tap makes no second table, seat or bot, ${javaScriptEnabled ? "with" : "without"} scripts`, async () => {
    const alone = await site.person("/", { javaScriptEnabled });
    alone.relay.delay = 300;
    await tapTwice(alone, "Play now");
    await alone.locator("#game").waitFor();
    assert.equal((await json(alone, "/own")).tables.length, 1);

    const kim = await site.makeTable("marble", "Kim", ["human", "human", "human"]);
    const lee = await site.person(kim.url(), { javaScriptEnabled });
    lee.relay.delay = 300;
    await tapTwice(lee, "Sit down");
    await sees(lee, "Waiting for 2 more players");
    await tapTwice(lee, "Add a bot");
    await sees(lee, "Waiting for 1 more player");
    assert.deepEqual((await json(kim)).seats, ["human", "human", "bluffer", "human"]);
    assert.equal(await lee.locator("#toast").textContent(), "");
  });
}

test("a lost reply loses no table, seat or move", async () => {
  const kim = await site.person("/new/wgg");
  kim.relay.losesReplyTo = "/tables";
  await tap(kim, "Make the table");
  await sees(kim, "Waiting for 1 more player");
  assert.equal(postsTo(kim, "/tables"), 2);
  assert.equal((await json(kim, "/own")).tables.length, 1);

  const lee = await site.person(kim.url(), { prepare: ({ relay }) => (relay.blocksSockets = true) });
  lee.relay.losesReplyTo = "/seats";
  await tap(lee, "Sit down");
  await lee.locator(".tag.you").waitFor();
  assert.equal((await json(lee)).seat, 1);

  lee.relay.losesReplyTo = "/moves";
  await play([kim, lee], { before: (page) => page === kim && postsTo(lee, "/moves") > 0 });
  assert.equal(lee.relay.losesReplyTo, undefined);
  assert.equal(await lee.locator("#toast").textContent(), "");
});

/** Takes away what Safari 15.0 lacks, of the things that a page like this might use. */
function becomeAnOldPhone() {
  const Modern = FormData;
  window.FormData = class extends Modern {
    constructor(form) {
      super(form);
    }
  };
  for (const name of ["closest", "matches", "querySelector", "querySelectorAll"]) {
    for (const { prototype } of [Element, Document].filter(({ prototype }) => name in prototype)) {
      const modern = prototype[name];
      prototype[name] = function (selector) {
        if (/:(popover-open|has|modal|focus-visible)/.test(selector)) throw new DOMException(selector, "SyntaxError");
        return modern.call(this, selector);
      };
    }
  }
  delete SubmitEvent.prototype.submitter;
  delete HTMLFormElement.prototype.requestSubmit;
  delete HTMLElement.prototype.showPopover;
  delete HTMLDialogElement.prototype.showModal;
  delete Element.prototype.moveBefore;
  delete AbortSignal.timeout;
  delete Crypto.prototype.randomUUID;
  delete Array.prototype.findLast;
  delete window.structuredClone;
}

test("an old phone on a network that passes no sockets plays both games", async () => {
  const prepare = (page) => {
    page.relay.blocksSockets = true;
    return page.addInitScript(becomeAnOldPhone);
  };
  for (const game of ["marble", "wgg"]) {
    const [page] = await site.table(game, ["Kim"], { fields: { "Rounds before a draw": "2" }, prepare });
    await tap(page, "Rules");
    await sees(page, "How to play");
    await tap(page, "Close");
    await play([page]);
    assert(await isOver(page));
    assert(await page.locator("#offline").isHidden());
    const styles = await (await page.request.get("/assets/style.css")).text();
    assert.doesNotMatch(styles, /color-mix|:has\(|popover|@container|@layer|\d[dsl]v[hw]|light-dark|&/);
    assert.equal(styles.match(/-webkit-user-select/g).length, styles.match(/ user-select/g).length);
  }
});

test("a move that is made offline shows as being sent, and is the one that is played", async () => {
  const [page] = await site.table("marble", ["Kim"]);
  await playUntil([page], /^Pick/);
  const choices = page.locator("button.slot");
  const first = await choices.first().getAttribute("value");
  await choices.first().click({ trial: true });
  page.relay.goDown();
  await choices.first().click();
  await sees(page, "Sending your move");
  await page.waitForTimeout(800);
  await choices.last().click({ force: true });
  assert.equal(await page.locator("[data-sending]").getAttribute("value"), first);
  page.relay.comeUp();
  await page.locator("#sending").waitFor({ state: "hidden" });
  const own = (await json(page)).events.filter((event) => event.picked?.seat === 0);
  assert.deepEqual(own.map(({ picked }) => picked.slot), [Number(first)]);
});

test("a second Enter or tap does not make the next move", async () => {
  const pages = await site.table("marble", ["Kim", "Lee", "Max", "Sam"], { fields: { "Rounds before a draw": "1" } });
  const seer = await playUntil(pages, /^Choose two/);
  await seer.locator(".slots .choice").first().click();
  await seer.locator(".slots .choice").last().click();
  const before = postsTo(seer, "/moves");
  await control(seer, "See and swap them").press("Enter");
  await sees(seer, "Pick a slot");
  await seer.locator(".slots .choice:not([aria-disabled])").first().waitFor();
  await seer.keyboard.press("Enter");
  await json(seer);
  assert.equal(postsTo(seer, "/moves"), before + 1);

  await play(pages);
  const moves = postsTo(seer, "/moves");
  await control(seer, "Play again").click({ trial: true });
  // With the page's clock stopped, the second tap comes at once however slow this machine is.
  await seer.evaluate(() => Object.assign(performance, { now: Number.bind(null, performance.now()) }));
  await tapTwice(seer, "Play again", () => seer.locator(".result").waitFor({ state: "detached" }));
  await json(seer);
  assert.equal(postsTo(seer, "/moves"), moves);
  assert(await promptOf(seer));
  assert.equal((await json(seer)).game_number, 2);
});

test("each tap in a replay is a step, however slow the link", async () => {
  const [page] = await site.table("marble", ["Kim"], { fields: { "Rounds before a draw": "2" } });
  await play([page]);
  await tap(page, "Replay");
  await sees(page, "move 1 of");
  page.relay.delay = 500;
  for (let taps = 0; taps < 10; taps++) await tap(page, "Next move");
  await sees(page, "move 11 of");
  await page.waitForURL(/step=11$/);
});
