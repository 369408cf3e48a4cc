// The new-game form. It starts from the last game's names and house rules.

import { byId, el, say } from "./dom.js";
import { post } from "./live.js";

const SEATS = [1, 2, 3, 4];
const games = JSON.parse(byId("games").textContent);
const form = byId("new-game-form");
const chosen = () => games.find((game) => game.name === byId("game").value);

function showHouseRules(values = {}) {
  const fields = chosen().house_rules.map(({ key, label, least, most, default: usual }) => {
    const input = el("input", {
      name: `rule-${key}`,
      type: "number",
      min: least,
      max: most,
      required: "",
      value: values[key] ?? usual,
    });
    return el("label", { class: "stack tight" }, label, input);
  });
  byId("house-rules").replaceChildren(...fields);
}

async function start(event) {
  event.preventDefault();
  const game = chosen();
  const typed = (name) => form.elements[name].value.trim();
  const seats = SEATS.filter((seat) => typed(`seat${seat}`));
  const request = {
    game: game.name,
    tracking: game.tracking[0],
    seats,
    players: seats.map((seat) => typed(`seat${seat}`)),
    house_rules: Object.fromEntries(
      game.house_rules.map(({ key }) => [key, Number(typed(`rule-${key}`))]),
    ),
  };
  event.submitter?.setAttribute("disabled", "");
  if (await post("games", request, (sentence) => say("new-game-error", sentence)))
    byId("new-game").close();
  event.submitter?.removeAttribute("disabled");
}

export function openNewGame(view) {
  byId("game").value = view.game ?? games[0].name;
  for (const seat of SEATS) {
    form.elements[`seat${seat}`].value =
      view.players.find((player) => player.seat === seat)?.name ?? "";
  }
  showHouseRules(view.house_rules);
  say(
    "new-game-error",
    view.over ? "" : "A game is under way. Starting another ends it for everyone at the table.",
  );
  byId("new-game").showModal();
}

byId("game").append(...games.map((game) => el("option", { value: game.name }, game.title)));
byId("game").addEventListener("change", () => showHouseRules());
byId("close-new-game").addEventListener("click", () => byId("new-game").close());
form.addEventListener("submit", start);
