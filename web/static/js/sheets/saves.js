// Saved games: resume one, carry one away as a file, or bring one in.

import { button, el } from "../dom.js";
import { current, get } from "../live.js";
import { open, openSheet, send } from "../sheet.js";

async function enter(path, body) {
  if ((await send(path, body)) && !current().over) open("set-up");
}

function card({ id, title, started, stage, players, over }) {
  const day = new Date(`${started.replace(" ", "T")}Z`).toLocaleDateString([], {
    dateStyle: "medium",
  });
  const isCurrent = id === current().game_id;
  const resume = button(over ? "Open" : "Resume", () => enter("games/resume", { id }));
  const file = el(
    "a",
    { class: "button", href: `/api/games/export?id=${id}`, download: "" },
    "Export",
  );
  return el(
    "li",
    { class: isCurrent ? "card stack tight current" : "card stack tight" },
    el("p", { class: "dated" }, el("strong", {}, title), el("span", { class: "muted" }, day)),
    el("p", {}, players.map((player) => player.name).join(", ")),
    el("p", { class: "muted" }, stage, isCurrent && " (on the table)"),
    el("div", { class: "row" }, !isCurrent && resume, file),
  );
}

export async function show() {
  const list = el("ul", { class: "stack tight plain" });
  const extend = async () => {
    const { games } = await get(`games?skip=${list.children.length}`);
    list.append(...games.map(card));
    more.hidden = games.length < 30;
  };
  const more = button("Older", extend);
  const onchange = ({ target }) => target.files.length && enter("games/import", target.files[0]);
  const chooser = el("input", { type: "file", accept: ".json,application/json", onchange });
  await extend();
  openSheet("Saved games", [
    list.children.length ? list : el("p", {}, "No game has been played yet."),
    more,
    el(
      "div",
      { class: "sheet-foot" },
      el("label", { class: "button upload" }, "Import a game", chooser),
    ),
  ]);
}
