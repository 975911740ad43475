// Times `expert` in the offline page beside the console's release build, in the same games.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ADDRESS, atTheConsole, makeTable, run, watchWorker } from "./offline-support.js";
import { PHONE, launchChromium, play } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "tabletop-offline-"));
const browser = await launchChromium();
const ratios = [];
for (const seed of ["1", "2", "3", "4", "5"]) {
  const page = await browser.newPage({ viewport: PHONE, reducedMotion: "reduce" });
  await page.addInitScript(watchWorker);
  await page.goto(ADDRESS);
  await makeTable(page, "marble", "expert", { Seed: seed });
  await page.evaluate(() => {
    window.longest = 0;
    const note = (tasks) => tasks.getEntries().forEach((task) => (window.longest = Math.max(window.longest, task.duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  await play([page]);
  const [thinking, longest] = await page.evaluate(() => [window.watched.thinking, window.longest]);
  const flags = ["--seed", seed, "--seats", "human,expert,expert,expert"];
  const native = await atTheConsole(page, "marble", flags, join(folder, seed), "release");
  const began = performance.now();
  run("marble", ["--version"], "", "release");
  ratios.push(thinking / (native - (performance.now() - began)));
  console.log(`seed ${seed}: ${thinking.toFixed(0)} ms, ${ratios.at(-1).toFixed(2)} times the console's; longest task over 50 ms: ${longest}`);
  await page.close();
}
console.log(`median ${ratios.sort((a, b) => a - b)[2].toFixed(2)}`);
await browser.close();
rmSync(folder, { recursive: true });
