// Two soft notes when the person's turn comes.

import { byId, keepUp } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @type {AudioContext | undefined} */
let audio;

const isOn = () => recall("muted") === "";
const isOwnTurn = () => document.title.startsWith("Your turn");

/** @param {AudioContext} context */
function chime(context) {
  [660, 880].forEach((frequency, at) => {
    const start = context.currentTime + 0.12 * at;
    const [tone, volume] = [context.createOscillator(), context.createGain()];
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  });
}

export function enableSound() {
  // A browser allows sound only after the person has touched the page.
  document.addEventListener("click", () => {
    if (isOn() && byId("sound") && "AudioContext" in window) (audio ??= new AudioContext()).resume().catch(() => {});
  });
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.id === "sound") remember("muted", target.checked ? "" : "yes");
  });
  let wasOwnTurn = isOwnTurn();
  keepUp(() => {
    const box = byId("sound");
    if (box instanceof HTMLInputElement) box.checked = isOn();
    // A turn's second prompt makes no sound, as the room would hear who has an extra move.
    if (isOwnTurn() && !wasOwnTurn && isOn() && audio?.state === "running") chime(audio);
    wasOwnTurn = isOwnTurn();
  });
}
