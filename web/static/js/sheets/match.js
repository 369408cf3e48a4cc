// "Match the table": sets any piece, total, card or turn to what is really there.

import { pickPlace } from "../board.js";
import { button, byId, el } from "../dom.js";
import { current, get } from "../live.js";
import { closeSheet, complain, openSheet, send } from "../sheet.js";

export const grouped = (facts) => {
  const groups = new Map();
  for (const fact of facts) groups.set(fact.group, [...(groups.get(fact.group) ?? []), fact]);
  return [...groups];
};

function control({ id, value, options, least, most }) {
  if (options.length) {
    const select = el("select", { name: id }, ...options.map((text) => new Option(text, text)));
    select.value = value;
    return select;
  }
  if (Array.isArray(value)) {
    const rules = { pattern: "[0-9 ,]*", title: "Numbers, with spaces between them" };
    return el("input", { name: id, value: value.join(" "), placeholder: "None", ...rules });
  }
  return el("input", { name: id, type: "number", value, min: least, max: most, required: "" });
}

function entered(fact, { value }) {
  if (fact.options.length) return value;
  if (!Array.isArray(fact.value)) return Number(value);
  // A comma before exactly three digits and after one or two could only be a thousands mark.
  const plain = value.replace(/\b(\d{1,2}),(\d{3})\b/g, "$1$2");
  return (plain.match(/\d+/g) ?? []).map(Number);
}

function pickOnBoard(fact, select) {
  closeSheet();
  pickPlace(`Tap the place: ${fact.group}, ${fact.label.toLowerCase()}.`, (place) => {
    byId("sheet").showModal();
    if (!place) return;
    if (!fact.options.includes(place)) return complain("That piece cannot be there.");
    select.value = place;
    select.form.requestSubmit();
  });
}

function field(fact) {
  const input = control(fact);
  const label = el("label", { class: "field" }, fact.label, input);
  if (!fact.is_place) return label;
  const pick = button("Pick", () => pickOnBoard(fact, input), {
    "aria-label": `Pick on the board: ${fact.group}, ${fact.label}`,
  });
  return el("div", { class: "picked" }, label, pick);
}

export async function show(first = null) {
  const { facts } = await get("facts");
  const groups = grouped(facts).map(([group, members], index) => {
    const fields = el("div", { class: "stack tight" }, ...members.map(field));
    const details = el("details", { class: "card" }, el("summary", {}, group), fields);
    details.open = first ? group === first : !index;
    return details;
  });
  const apply = button("Match the table", null, { class: "primary", type: "submit" });
  const form = el(
    "form",
    { class: "stack tight" },
    ...groups,
    el("div", { class: "sheet-foot" }, apply),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const changes = facts
      .map((fact) => [fact, entered(fact, form.elements[fact.id])])
      .filter(([fact, value]) => String(value) !== String(fact.value))
      .map(([fact, value]) => [fact.id, value]);
    send("match", { revision: current().revision, changes: Object.fromEntries(changes) });
  });
  const note = facts.length
    ? "Change what differs from your table. It is logged, and Undo takes it back."
    : "There is nothing to match yet.";
  openSheet("Match the table", [el("p", { class: "muted" }, note), facts.length && form]);
}
