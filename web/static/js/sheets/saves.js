// Saved games: resume, name or delete one, carry one away as a file, or bring one in.

import { hasDemoBoard } from "../demo/table.js";
import { button, el, fileField } from "../dom.js";
import { current, get, post } from "../live.js";
import { complain, open, openSheet, send, whileWanted } from "../sheet.js";
import { mendButton } from "./status.js";

const DOUBLE_TAP_MS = 600;

async function enter(path, body) {
  const isOpen = await send(path, body);
  if (isOpen && !current().over && current().pieces !== "screen" && !hasDemoBoard(current()))
    open("set-up");
}

function dayOf({ started }) {
  const day = new Date(`${started.replace(" ", "T")}Z`);
  return Number.isNaN(day.getTime()) ? "" : day.toLocaleDateString([], { dateStyle: "medium" });
}

function summary(game) {
  const { id, name, title, stage, players } = game;
  const heading = [el("strong", {}, name || title), el("span", { class: "muted" }, dayOf(game))];
  const where = id === current().game_id && " (on the table)";
  return [
    el("p", { class: "dated" }, ...heading),
    el("p", {}, players.map((player) => player.name).join(", ")),
    el("p", { class: game.damaged ? "notice" : "muted" }, name && `${title}. `, stage, where),
  ];
}

async function change(path, body, note) {
  if (await post(`games/${path}`, body, complain)) open("saves", note);
}

function confirmDeleting(game) {
  const shownAt = performance.now();
  const remove = (event) => {
    if (event.detail && performance.now() - shownAt < DOUBLE_TAP_MS) return;
    change("delete", { id: game.id }, "It is now under Deleted games, at the end of this list.");
  };
  openSheet("Delete this game?", [
    el("div", { class: "card stack tight" }, ...summary(game)),
    el("p", {}, "It leaves this list and the dice statistics. You can bring it back."),
    el(
      "div",
      { class: "row" },
      button("Keep it", () => open("saves")),
      button("Delete", remove),
    ),
  ]);
}

function details(game) {
  const { id } = game;
  const name = el("input", { value: game.name, maxlength: 40, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    change("name", { id, name: name.value });
  };
  openSheet("Name or delete", [
    el("div", { class: "card stack tight" }, ...summary(game)),
    el(
      "form",
      { class: "picked", onsubmit },
      el("label", { class: "field" }, "Name", name),
      button("Save", null, { class: "primary", type: "submit" }),
    ),
    id === current().game_id
      ? el("p", { class: "muted" }, "To delete this game, first start or resume another.")
      : button("Delete this game…", () => confirmDeleting(game)),
  ]);
}

function card(game) {
  const { id, over } = game;
  const isCurrent = id === current().game_id;
  const resume = button(over ? "Open" : "Resume", () => enter("games/resume", { id }));
  const file = el(
    "a",
    { class: "button", href: `/api/games/export?id=${id}`, download: "" },
    "Export",
  );
  const more = button("Name or delete", () => details(game));
  return el(
    "li",
    { class: isCurrent ? "card stack tight current" : "card stack tight" },
    ...summary(game),
    el("div", { class: "row" }, game.damaged ? mendButton() : !isCurrent && resume, file, more),
  );
}

function deletedCard(game) {
  const back = () => change("undelete", { id: game.id }, "The game is back in this list.");
  return el("li", { class: "card stack tight" }, ...summary(game), button("Bring it back", back));
}

async function listOf(query, draw) {
  const list = el("ul", { class: "stack tight plain" });
  const extend = async () => {
    more.disabled = true;
    const { games } = await get(`games?skip=${list.children.length}${query}`).finally(() => {
      more.disabled = false;
    });
    list.append(...games.map(draw));
    more.hidden = games.length < 30;
  };
  const more = button("Older", extend);
  await extend();
  return list.children.length ? el("div", { class: "stack tight" }, list, more) : null;
}

export async function show(note = "") {
  const lists = [listOf("", card), listOf("&deleted", deletedCard)];
  const [saved, deleted] = await whileWanted(Promise.all(lists));
  const bringIn = (file) => enter("games/import", file);
  const chooser = fileField(bringIn, { accept: ".json,application/json" });
  openSheet("Saved games", [
    note && el("p", { class: "muted", role: "status" }, note),
    saved ?? el("p", {}, "No game has been played yet."),
    deleted && el("details", {}, el("summary", {}, "Deleted games"), deleted),
    el(
      "div",
      { class: "sheet-foot" },
      el("label", { class: "button upload" }, "Import a game", chooser),
    ),
  ]);
}
