// The whole game in sentences, newest first, with a way back to each moment.

import { button, el } from "../dom.js";
import { get } from "../live.js";
import { openSheet, send } from "../sheet.js";

const AT_ONCE = 60;

export async function show() {
  const { revision, history } = await get("history");
  const told = history.filter((entry) => entry.sentence);
  const list = el("ol", { class: "history" });
  let lastTitle = null;
  const row = (entry) => {
    const back = () => send("back", { revision, to: entry.revision });
    const title = entry.round ? `Round ${entry.round}` : "Set-up";
    const heading = title !== lastTitle && el("h3", {}, title);
    lastTitle = title;
    const words = el("span", {}, entry.sentence);
    return el("li", {}, heading, words, entry !== history[0] && button("Back to here", back));
  };
  const extend = () => {
    list.append(...told.splice(0, AT_ONCE).map(row));
    more.hidden = !told.length;
  };
  const more = button("Earlier", extend);
  extend();
  openSheet("History", [el("p", { class: "muted" }, "Redo brings you forward again."), list, more]);
}
