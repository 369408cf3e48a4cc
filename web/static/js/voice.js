// The table view's spoken prompts and sounds. Both are off until someone turns them on.

import { byId } from "./dom.js";

const isOn = (id) => byId(id).ariaPressed === "true";
let speaker = null;
let spokenAt = null;
let tone = 0;

function beep(hertz) {
  const [wave, volume] = [speaker.createOscillator(), speaker.createGain()];
  const end = speaker.currentTime + (hertz > 1500 ? 0.03 : 0.18);
  wave.frequency.value = hertz;
  volume.gain.setValueAtTime(0.15, speaker.currentTime);
  volume.gain.exponentialRampToValueAtTime(0.001, end);
  wave.connect(volume).connect(speaker.destination);
  wave.start();
  wave.stop(end);
}

export function voice(view) {
  if (isOn("sound") && view.panel.tone && view.panel.tone !== tone) beep(view.panel.tone);
  tone = view.panel.tone;
  if (!isOn("speak") || view.panel.suspense || spokenAt === view.revision) return;
  spokenAt = view.revision;
  const words = new SpeechSynthesisUtterance(`${view.prompt} ${view.hint}`.trim());
  words.lang = "en";
  speechSynthesis.cancel();
  speechSynthesis.speak(words);
}

export function offerVoice(again) {
  byId("speak").hidden = !("speechSynthesis" in window);
  for (const id of ["speak", "sound"]) {
    byId(id).addEventListener("click", () => {
      byId(id).ariaPressed = !isOn(id);
      speaker ??= new AudioContext(); // browsers allow it only after a tap
      spokenAt = null;
      again();
    });
  }
}
