// The latest roll. Its dice are tapped to draft them, or to correct them.

import { askDice, die } from "./dice.js";
import { button, byId, el, redraw } from "./dom.js";
import { move } from "./live.js";

function fix({ dice, correctable_dice: wanted, revision }, index) {
  askDice("What does that die show?", { ...wanted, count: 1 }, ([value]) =>
    move("dice/correct", { revision, values: dice.map((old, at) => (at === index ? value : old)) }),
  );
}

function drafting(view, picks) {
  const chosen = new Set();
  let isFixing = false;
  const tap = (event, index) => {
    if (isFixing) return fix(view, index);
    if (!chosen.delete(index)) chosen.add(index);
    event.currentTarget.ariaPressed = chosen.has(index);
    const values = [...chosen].map((at) => view.dice[at]).sort();
    const pick = picks.find((action) => String(action.lifts) === String(values));
    if (pick) move("actions", { revision: view.revision, id: pick.id });
  };
  const toggle = (event) => {
    isFixing = !isFixing;
    event.currentTarget.textContent = isFixing ? "Tap the wrong die" : "Fix a die";
  };
  return { tap, mender: view.correctable_dice && button("Fix a die", toggle, { class: "quiet" }) };
}

const spent = (value) => el("span", { class: "spent" }, die(value), el("small", {}, "Last roll"));

// The taken dice are the ones in use, so they are set apart rather than faded.
function inPiles(dice) {
  const taken = dice.filter((one) => one.matches(".taken"));
  if (!taken.length) return dice;
  const pile = (title, members) =>
    members.length && el("span", { class: "pile" }, el("small", {}, title), ...members);
  const left = dice.filter((one) => !taken.includes(one));
  return [pile("Taken", taken), pile("Left", left)];
}

function drawDice(view, canAct) {
  const picks = view.actions.filter((action) => canAct && action.lifts.length && !action.main);
  const draft = picks.length ? drafting(view, picks) : null;
  const left = [...view.tray];
  const order = [...view.dice.keys()].sort((a, b) => view.dice[a] - view.dice[b]);
  const dice = order.map((index) => {
    const value = view.dice[index];
    const isLeft = left.includes(value) && left.splice(left.indexOf(value), 1);
    if (view.dice.length > 1 && !isLeft) return el("span", { class: "taken" }, die(value, "taken"));
    if (draft) {
      const attributes = { class: "die-button", "aria-pressed": false, "data-die": value };
      return button(die(value), (event) => draft.tap(event, index), attributes);
    }
    if (!view.correctable_dice) return view.awaited_dice ? spent(value) : die(value);
    const label = [die(value), el("small", {}, "Tap to fix")];
    return button(label, () => fix(view, index), { class: "die-button" });
  });
  return draft ? [...dice, draft.mender] : inPiles(dice);
}

export function showRoll(view, canAct) {
  const row = byId("dice");
  redraw(row, [view.revision, canAct], () => drawDice(view, canAct));
  row.classList.toggle("many", view.dice.length > 1);
  row.classList.toggle("drafting", Boolean(row.querySelector("[data-die]")));
  // Beside the next player's prompt, an old roll would look like theirs.
  const isSpent = view.awaited_dice || view.seat === null || view.step === "bot";
  const isWanted = view.correctable_dice || view.panel.die || view.tray.length;
  row.hidden = view.panel.suspense || !view.dice.length || (isSpent && !isWanted);
}
