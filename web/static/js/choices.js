// Every move but the main one, and the camera's questions.

import { askDice, dicePad, die } from "./dice.js";
import { byId, el, redraw } from "./dom.js";
import { move, post } from "./live.js";

const roll = (values) => move("dice", { values });
const button = (label, onclick, more = {}) => el("button", { onclick, ...more }, label);
const titled = (title, content) =>
  el("div", { class: "stack tight" }, el("h3", {}, title), content);

function entryForm({ id, label, least, most }) {
  const input = el("input", {
    type: "number",
    inputmode: "numeric",
    min: least,
    max: most,
    required: "",
    placeholder: label,
    "aria-label": label,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    move("actions", { id, amount: Number(input.value) });
  };
  return el("form", { class: "entry", onsubmit }, input, el("button", {}, "Add"));
}

function groups({ actions, entry }) {
  const rows = new Map();
  const row = (group) => rows.get(group) ?? rows.set(group, el("div", { class: "row" })).get(group);
  for (const { id, label, group } of actions.filter((action) => !action.main)) {
    row(group).append(button(label, () => move("actions", { id }), { "data-action": id }));
  }
  if (entry) row(entry.group).append(entryForm(entry));
  return [...rows].map(([group, content]) => (group ? titled(group, content) : content));
}

export function showChoices(view) {
  const section = byId("choices");
  const wanted = view.awaited_dice;
  redraw(section, view.revision, () => [
    wanted &&
      titled(
        wanted.count > 1 ? "Tap each die you rolled" : "Tap what you rolled",
        dicePad(wanted, roll),
      ),
    ...groups(view),
  ]);
  section.hidden = !section.children.length || view.panel.suspense;
}

export function showDice(view) {
  const { dice, correctable_dice: wanted, revision } = view;
  const fix = (index) =>
    askDice("What does that die show?", { ...wanted, count: 1 }, ([value]) =>
      move("dice/correct", {
        revision,
        values: dice.map((old, at) => (at === index ? value : old)),
      }),
    );
  const fixable = (value, index) =>
    el(
      "button",
      { class: "die-button", onclick: () => fix(index) },
      die(value),
      el("small", {}, "Tap to fix"),
    );
  redraw(byId("dice"), revision, () =>
    dice.map((value, index) => (wanted ? fixable(value, index) : die(value))),
  );
  // Beside the next player's prompt, an old roll would look like theirs.
  const isSpent = view.awaited_dice || view.seat === null;
  byId("dice").hidden = view.panel.suspense || (isSpent && !wanted && !view.panel.die);
}

export function showOffer(view) {
  const { offer } = view.devices;
  const dismiss = () => post("tray/dismiss");
  byId("offer").hidden = !offer;
  redraw(byId("offer"), offer, () => {
    if (!offer) return [];
    const answers =
      offer.kind === "bump"
        ? [button("Keep the roll", dismiss), button("Roll again", () => move("undo"))]
        : [button("Ignore it", dismiss)];
    const dice = el(
      "div",
      { class: "dice" },
      ...offer.dice.map((seen) => die(seen.value, Boolean(seen.doubt))),
    );
    return [
      el("p", {}, offer.message),
      el("div", { class: "offered" }, dice, el("div", { class: "row" }, ...answers)),
    ];
  });
}
