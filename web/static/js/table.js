// The dashboard.

import { showChoices, showDice, showOffer } from "./choices.js";
import { byId, el, redraw, say } from "./dom.js";
import { follow, move, post } from "./live.js";
import { openNewGame } from "./new-game.js";
import { buildPanel, showPanel } from "./panel.js";
import { canThrow, showPictures } from "./picture.js";

let view = null;

// What the big button does. It is what the panel's action button does too.
function mainMove() {
  const offered = view.devices.offer?.values;
  const action = view.actions.find((candidate) => candidate.main);
  if (view.panel.suspense) return ["Skip", () => move("panel", { button: "action" })];
  if (view.over) return ["New game", () => openNewGame(view)];
  if (offered?.length)
    return [`Use ${offered.join(", ")}`, () => move("dice", { values: offered })];
  return action ? [action.label, () => move("actions", { id: action.id })] : ["Choose above", null];
}

function showTurn() {
  const isSecret = view.panel.suspense; // the result is logged, but the lights have yet to show it
  byId("turn").dataset.seat = isSecret ? "" : (view.seat ?? view.winners[0] ?? "");
  say("latest", isSecret || view.over ? "" : view.history[0]?.sentence);
  say("prompt", isSecret ? (view.wheel ? "The wheel is spinning…" : "Rolling…") : view.prompt);
  say("hint", isSecret ? "" : view.hint);
  byId("spinner").hidden = view.wheel === null;
  const [label, act] = mainMove();
  say("main", label);
  byId("main").disabled = !act;
  byId("undo").disabled = !view.can_undo;
}

function playerCard({ seat, name, status, totals, progress }, isDue) {
  const total = ([label, amount]) =>
    el("span", { class: "muted" }, `${label} `, el("b", {}, String(amount)));
  const standing = el(
    "span",
    { class: "muted" },
    view.winners.includes(seat) ? "★ Winner" : status,
  );
  return el(
    "li",
    { class: "card player", "data-seat": seat, "aria-current": isDue },
    el(
      "div",
      { class: "who" },
      el("span", { class: "badge" }, String(seat)),
      el("div", {}, el("strong", {}, name), standing),
    ),
    el("div", { class: "totals" }, ...Object.entries(totals).map(total)),
    el("div", { class: "race" }, el("div", { style: { width: `${progress * 100}%` } })),
  );
}

function showStandings() {
  const { suspense } = view.panel;
  const source = [view.revision, suspense];
  const isDue = ({ seat }) => !suspense && (seat === view.seat || view.winners.includes(seat));
  redraw(byId("players"), source, () =>
    view.players.map((player) => playerCard(player, isDue(player))),
  );
  redraw(byId("history"), source, () =>
    view.history.slice(suspense ? 1 : 0).map(({ sentence }) => el("li", {}, sentence)),
  );
}

function showDevices(before) {
  const { camera, offer, settings } = view.devices;
  const tray = byId("tray");
  tray.hidden = camera.kind === "none";
  const isNewlyDoubted = offer?.kind === "check" && before?.devices.offer?.kind !== "check";
  if (isNewlyDoubted || (!before && ["demo", "clip"].includes(camera.kind))) tray.open = true;
  byId("throw").hidden = !(canThrow(camera) && view.awaited_dice);
  byId("read-now").disabled = !camera.running;
  say("advice", camera.advice.join(" "));
  byId("muted").checked = settings.muted;
}

buildPanel();
byId("main").addEventListener("click", () => mainMove()[1]());
byId("undo").addEventListener("click", () => move("undo"));
byId("throw").addEventListener("click", () => post("camera/throw"));
byId("read-now").addEventListener("click", () => post("camera/read"));
byId("muted").addEventListener("change", (event) =>
  post("settings", { muted: event.target.checked }),
);
byId("open-new-game").addEventListener("click", () => view && openNewGame(view));
byId("open-invite").addEventListener("click", () => byId("invite").showModal());
showPictures(byId("picture"), () => byId("tray").open && view?.devices.camera.running);

follow((next) => {
  const before = view;
  view = next;
  document.body.dataset.revision = view.revision;
  say("title", view.title ?? "Table Companion");
  say("stage", view.stage);
  for (const show of [showTurn, showDice, showOffer, showStandings, showChoices, showPanel])
    show(view);
  showDevices(before);
  if (!before && !view.game) openNewGame(view);
  if (before && !before.game && view.game) byId("new-game").close(); // someone else was quicker
});
