// How each part of the table is doing, and switching it off safely.

import { button, el } from "../dom.js";
import { get, post, postForNews } from "../live.js";
import { complain, confirmFirst, open, openSheet, whileWanted } from "../sheet.js";

const MEND = "Mend the saved games";
const SIGNS = { ok: "✓", off: "–", warning: "!", fault: "✗" };

async function switchOff() {
  if (await post("shutdown", {}, complain))
    openSheet("Switching off", [el("p", {}, "Unplug the Pi once its green light stays dark.")]);
}

async function mend({ target }) {
  target.disabled = true;
  target.textContent = "Mending…";
  const losses = await postForNews("games/mend", {}, complain);
  if (losses !== null) return open("saves", `The games have been mended. ${losses}`);
  target.disabled = false;
  target.textContent = MEND;
}

export const mendButton = () => button(MEND, mend, { class: "primary" });

export async function show() {
  const { findings, can_switch_off: canSwitchOff } = await whileWanted(get("status"));
  const line = ({ part, verdict, sentence, fix }) =>
    el(
      "li",
      { class: "finding", "data-verdict": verdict },
      el("span", { class: "badge", role: "img", "aria-label": verdict }, SIGNS[verdict]),
      el("p", {}, el("strong", {}, part), ` ${sentence} ${fix}`),
    );
  const ask = () =>
    confirmFirst("Switch off", "The game is saved, and goes on next time.", switchOff);
  const isDamaged = findings.some((one) => one.part === "Database" && one.verdict === "fault");
  openSheet("Status", [
    el("ul", { class: "plain stack" }, ...findings.map(line)),
    isDamaged && mendButton(),
    canSwitchOff && button("Switch off", ask),
  ]);
}
