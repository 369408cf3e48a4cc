// How each part of the table is doing, and switching it off safely.

import { button, el } from "../dom.js";
import { get, post } from "../live.js";
import { complain, confirmFirst, openSheet } from "../sheet.js";

const SIGNS = { ok: "✓", off: "–", warning: "!", fault: "✗" };

async function switchOff() {
  if (await post("shutdown", {}, complain))
    openSheet("Switching off", [el("p", {}, "Unplug the Pi once its green light stays dark.")]);
}

export async function show() {
  const { findings, can_switch_off: canSwitchOff } = await get("status");
  const line = ({ part, verdict, sentence, fix }) =>
    el(
      "li",
      { class: "finding", "data-verdict": verdict },
      el("span", { class: "badge", role: "img", "aria-label": verdict }, SIGNS[verdict]),
      el("p", {}, el("strong", {}, part), ` ${sentence} ${fix}`),
    );
  const ask = () =>
    confirmFirst("Switch off", "The game is saved, and goes on next time.", switchOff);
  openSheet("Status", [
    el("ul", { class: "plain stack" }, ...findings.map(line)),
    canSwitchOff && button("Switch off", ask),
  ]);
}
