// The offline page in Chromium, and the console's programs to compare it with.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { tap, upload } from "./support.js";

const TARGET = join(import.meta.dirname, "../../../target");
export const FILE = process.env.PAGE ?? join(TARGET, "offline/tabletop.html");
export const ADDRESS = `${pathToFileURL(FILE)}?delay=0`;

export const run = (program, flags, input, profile = "debug") =>
  execFileSync(join(TARGET, profile, program), flags, { input, encoding: "utf8", stdio: "pipe" });

/** Runs in the page. It notes each answer as one would type it, and the time that the worker spends on the bots' turns. */
export function watchWorker() {
  window.watched = { answers: [], thinking: 0 };
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    const { address = "", form } = JSON.parse(message.request ?? "{}");
    const answer = form?.filter(([name]) => name === "answer").map(([, value]) => value).join(" ");
    if (address.endsWith("/moves") && answer !== "ready") window.watched.answers.push(answer);
    const began = performance.now();
    const note = ({ data }) => address.endsWith("?poll") && JSON.parse(data).save.length > 0 && (window.watched.thinking += performance.now() - began);
    this.addEventListener("message", note, { once: true });
    post.call(this, message);
  };
}

/** Makes a table with `bot` in every other seat. `fields` are by their labels. */
export async function makeTable(page, game, bot, fields = {}, deck = undefined) {
  if (!page.url().includes("#/new/")) await page.evaluate((game) => (location.hash = `/new/${game}`), game);
  await page.getByText("Settings").click();
  for (const seat of await page.locator("select[name=seats]").all()) await seat.selectOption(bot);
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  if (deck) await upload(page, deck);
  await tap(page, "Make the table");
  await page.locator("#game, .fault").waitFor();
}

/** Plays at the console with the answers that were given in the page, and gives the milliseconds that it took. */
export async function atTheConsole(page, game, flags, record, profile) {
  const { answers } = await page.evaluate(() => window.watched);
  const began = performance.now();
  run(game, ["play", ...flags, "--record", record], answers.map((answer) => `${answer}\n`).join(""), profile);
  return performance.now() - began;
}
