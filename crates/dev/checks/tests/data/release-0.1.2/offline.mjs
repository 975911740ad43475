// Run once, in this folder, with a checkout of the release in which .ci/offline-page has run as the argument.
import { writeFileSync } from "node:fs";

const tests = `${process.argv[2]}/apps/tabletop-web/browser-tests`;
const { launchChromium, play, playUntil, tap } = await import(`${tests}/support.js`);
const { ADDRESS, makeTable } = await import(`${tests}/offline-support.js`);

const browser = await launchChromium();
const page = await (await browser.newContext({ reducedMotion: "reduce" })).newPage();
await page.goto(ADDRESS);
await page.locator("main").waitFor();

// Two tables share the lasting deck. The first is left in its second game, and the other is finished.
await makeTable(page, "wgg", "greedy", { "Your name": "Kim Lee" });
await play([page]);
await tap(page, "Play again");
await playUntil([page], /^Choose a pillar/);
await makeTable(page, "wgg", "random");
await play([page]);
await makeTable(page, "marble", "careless", { Seed: "3" });
await playUntil([page], /^Pick/);

const stored = await page.evaluate(async () => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("tabletop"));
  return { tables: await done(database.transaction("tables").objectStore("tables").getAll()), localStorage: { ...localStorage } };
});
writeFileSync("offline.json", `${JSON.stringify(stored)}\n`);
await browser.close();
