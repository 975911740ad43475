// A reload, a lost connection, a restart of the server or another device loses nothing.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Site, checkAccessible, isOver, play, promptOf } from "./support.js";

let site;
before(async () => (site = await Site.start("--late-after", "2")));
after(() => site.stop());

const isSwap = (_, { title }) => title.startsWith("Choose two");

test("a reload, a dropped socket and a restart in mid-turn lose nothing", async () => {
  const pages = await site.marbleTable(["Kim", "Lee", "Max", "Sam"], { goal: "40" });
  const seer = await play(pages, { before: isSwap });
  const prompt = await promptOf(seer);
  const sockets = [];
  await seer.routeWebSocket(/live/, (socket) => sockets.push([socket, socket.connectToServer()]));
  await seer.reload();
  assert.deepEqual(await promptOf(seer), prompt);

  const half = seer.locator("[data-pair]").first();
  await seer.locator(".slot.choice").first().click();
  const isIntact = async () => {
    await seer.locator("#offline").waitFor({ state: "hidden" });
    assert(await half.evaluate((box) => box.checked && box === document.activeElement));
    assert.deepEqual(await promptOf(seer), prompt);
  };
  await isIntact();
  await Promise.all(sockets[0].map((end) => end.close()));
  while (sockets.length < 2) await seer.waitForTimeout(50);
  await isIntact();

  await site.killServer();
  await seer.locator("#offline").waitFor();
  await site.startServer();
  await isIntact();

  // A move that is made while the server is down arrives when it is back.
  await seer.locator(".slot.choice").last().click();
  await site.killServer();
  await seer.locator("#move .primary").click();
  await site.startServer();
  await seer.getByText("You secretly swap").first().waitFor();
  await play(pages);
  assert(await isOver(pages[0]));
});

test("a half-made placement survives news from the others", async () => {
  const pages = await site.marbleTable(["Kim", "Lee", "Max", "Sam"]);
  const master = await play(pages, { answer() {}, before: (_, { title }) => title.startsWith("Place") });
  await master.getByRole("button", { name: "Shuffle" }).click();
  const placement = await master.locator(".sortable").innerText();
  const other = pages.find((page) => page !== master);
  await other.getByRole("button", { name: "More" }).click();
  await checkAccessible(other);
  await other.getByRole("button", { name: "Leave my seat to a bot" }).click();
  await master.getByText("away", { exact: true }).waitFor();
  assert.equal(await master.locator(".sortable").innerText(), placement);
  await other.getByRole("button", { name: "Take my seat back" }).click();
  await other.locator("#move").waitFor();
});

test("a private link moves a seat, and a late move is made by a bot", async () => {
  const [kim] = await site.marbleTable(["Kim", "Lee"]);
  const role = await kim.locator(".role").innerText();
  await kim.getByRole("button", { name: "More" }).click();
  await kim.getByRole("link", { name: "Move my seat" }).click();
  await checkAccessible(kim);
  const tablet = await site.person(await kim.getByLabel("The link", { exact: true }).inputValue());
  await tablet.getByRole("button", { name: "Play here" }).click();
  assert.equal(await tablet.locator(".role").innerText(), role);

  await tablet.locator("#move .primary").click();
  await tablet.getByRole("button", { name: "Have a bot make the move" }).click();
  await tablet.locator(".order .now").waitFor();
});
