// "Match the table": sets any piece, total, card or turn to what is really there.

import { pickPlace } from "../board.js";
import { arrange, button, el } from "../dom.js";
import { hasPieces, matchTitle } from "../games.js";
import { current, get } from "../live.js";
import { numberField, numbersIn } from "../numbers.js";
import { acceptAsSeen, complain, openSheet, sendIfSeen, setAside, whileWanted } from "../sheet.js";

export const grouped = (facts) => {
  const groups = new Map();
  for (const fact of facts) groups.set(fact.group, [...(groups.get(fact.group) ?? []), fact]);
  return [...groups];
};

const keyOf = ({ group, id }) => JSON.stringify([group, id]); // another game reuses the ids
const about = ({ group, label }) => `${group}, ${label.toLowerCase()}`;
const textOf = (value) => [value].flat().join(" ");
const inWords = (value) => [value].flat().join(" and ") || "none";

function entered(fact, text) {
  if (fact.options.length) return text;
  return Array.isArray(fact.value) ? numbersIn(text) : numbersIn(text)[0];
}

function control(fact) {
  const { id, value, options, least, most } = fact;
  const attributes = { name: id, "data-about": about(fact) };
  if (!options.length)
    return numberField({ least, most, isList: Array.isArray(value) }, attributes);
  return el("select", attributes, ...options.map((text) => new Option(text, text)));
}

function enter(input, text, isByHand = false) {
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: isByHand }));
}

function pickOnBoard(fact, select) {
  const [{ form }, bringBack] = [select, setAside()];
  pickPlace(`Tap the place: ${about(fact)}.`, (place) => {
    bringBack();
    const fresh = form.elements[fact.id]; // a move may have redrawn it
    if (!place || !fresh) return;
    if (![...fresh.options].some(({ value }) => value === place))
      return complain("That piece cannot be there.");
    enter(fresh, place, true);
    form.requestSubmit();
  });
}

function rowOf(fact, input) {
  const label = el("label", { class: "field" }, fact.label, input);
  if (!fact.is_place) return label;
  const pick = button("Pick", () => pickOnBoard(fact, input), {
    "aria-label": `Pick on the board: ${fact.group}, ${fact.label}`,
  });
  return el("div", { class: "picked" }, label, pick);
}

// The facts as fields. Fresh facts change only the fields in which nothing was typed.
class FactFields {
  element = el("div", { class: "stack tight" });
  #fields = new Map();
  #folds = new Map();
  #typed = new Map(); // the fact and the text, even after that fact has gone
  #first;

  constructor(firstGroup) {
    this.#first = firstGroup;
  }

  get isTyped() {
    return this.#typed.size > 0;
  }

  show(facts) {
    this.#fields = new Map(facts.map((fact) => [keyOf(fact), this.#field(fact)]));
    const folds = grouped(facts).map(([group, members], index) => {
      const fold = this.#fold(group, this.#first ? group === this.#first : !index);
      const rows = members.map((fact) => this.#fields.get(keyOf(fact)).row);
      arrange(fold.lastChild, rows);
      return fold;
    });
    arrange(this.element, folds);
  }

  // What differs from the facts, and in `lost` what was typed for one that can no longer take it.
  changes() {
    const isHeld = (key) => this.#fields.get(key)?.input.value === this.#typed.get(key)?.text;
    const changed = [...this.#fields]
      .filter(([key, { input }]) => isHeld(key) && input.validity.valid)
      .map(([, { fact, input }]) => ({ fact, value: entered(fact, input.value) }))
      .filter(({ fact, value }) => textOf(value) !== textOf(fact.value));
    const lost = [...this.#typed].filter(([key]) => !isHeld(key)).map(([, typed]) => typed);
    return { changed, lost };
  }

  #fold(group, isOpen) {
    if (!this.#folds.has(group)) {
      const parts = [el("summary", {}, group), el("div", { class: "stack tight" })];
      this.#folds.set(
        group,
        el("details", { class: "card", ...(isOpen && { open: "" }) }, ...parts),
      );
    }
    return this.#folds.get(group);
  }

  #field(fact) {
    const [key, shape] = [keyOf(fact), JSON.stringify({ ...fact, value: null })];
    const typed = this.#typed.get(key)?.text;
    let field = this.#fields.get(key);
    if (field?.shape !== shape) {
      const input = control(fact);
      field = { shape, input, row: rowOf(fact, input) };
      const fits = !fact.options.length || fact.options.includes(typed);
      enter(input, typed !== undefined && fits ? typed : textOf(fact.value));
      input.addEventListener("input", () => {
        if (input.value === textOf(field.fact.value)) this.#typed.delete(key);
        else this.#typed.set(key, { fact: field.fact, text: input.value });
      });
    }
    field.fact = fact;
    if (typed === undefined && field.input.value !== textOf(fact.value))
      enter(field.input, textOf(fact.value));
    return field;
  }
}

function summary({ changed, lost }) {
  const change = ({ fact, value }) =>
    fact.is_secret ? "changed" : `from ${inWords(fact.value)} to ${inWords(value)}`;
  return [
    ...changed.map((one) => `${about(one.fact)}: ${change(one)}`),
    ...lost.map(({ fact, text }) => `${about(fact)}: ${text} can no longer be set`),
  ].map((line) => el("li", {}, line));
}

export async function show(first = null) {
  const fields = new FactFields(first);
  const [note, list] = [el("p", { class: "muted" }), el("ul", { id: "changes", class: "plain" })];
  const [title, isReal] = [matchTitle(current()), hasPieces(current())];
  const apply = button(isReal ? title : "Put it right", null, { class: "primary", type: "submit" });
  const foot = el("div", { class: "sheet-foot" }, el("div", { class: "stack tight" }, list, apply));
  const form = el("form", { class: "stack tight" }, fields.element, foot);
  const sumUp = () => list.replaceChildren(...summary(fields.changes()));
  let shownAt = -1;
  const refresh = async () => {
    const { revision, facts } = await get("facts");
    if (revision <= shownAt) return;
    shownAt = revision;
    fields.show(facts);
    sumUp();
    apply.hidden = !facts.length;
    note.textContent = facts.length
      ? `Change what ${isReal ? "differs from your table" : "is wrong"}. It is logged, and Undo takes it back.`
      : "There is nothing to change yet.";
  };
  const follow = async () => {
    await refresh().catch((error) => complain(error.message));
    if (form.isConnected && !fields.isTyped && shownAt === current().revision) acceptAsSeen();
  };
  form.addEventListener("input", sumUp);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (shownAt < current().revision) await follow();
    const changes = fields.changes().changed.map(({ fact, value }) => [fact.id, value]);
    if (form.isConnected && shownAt >= current().revision)
      sendIfSeen("match", { changes: Object.fromEntries(changes) });
  });
  await whileWanted(refresh());
  openSheet(title, [note, form], { follow });
  if (shownAt < current().revision) follow();
}
