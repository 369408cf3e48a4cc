// A picture and a list for putting the pieces back where a saved game left them.

import { el } from "../dom.js";
import { current, get } from "../live.js";
import { openSheet, whileWanted } from "../sheet.js";
import { grouped } from "./match.js";

const NOTHING = ["", "0", "None", "Empty"];

function asFact({ group, label, pieces }) {
  const withCount = (piece) => {
    const count = pieces.filter((other) => other === piece).length;
    return count > 1 ? `${count} × ${piece}` : piece;
  };
  return { group, label, value: [...new Set(pieces)].map(withCount).join("\n") };
}

export async function show() {
  const [matchable, { piles }] = await whileWanted(Promise.all([get("facts"), get("piles")]));
  const facts = [...matchable.facts, ...piles.map(asFact)];
  const picture = el("div", { class: "still", role: "img", "aria-label": "The board" });
  picture.innerHTML = current().drawing ?? ""; // the table drew it, and wrote every name as text
  const lists = grouped(facts.filter((fact) => !NOTHING.includes(String(fact.value)))).map(
    ([group, members]) => {
      const line = ({ label, value, is_secret }) => [
        el("dt", {}, label),
        el("dd", {}, is_secret ? "Face down" : [value].flat().join(", ")),
      ];
      return el(
        "div",
        {},
        el("h3", {}, group),
        el("dl", { class: "facts" }, ...members.flatMap(line)),
      );
    },
  );
  const note = "Light tracking keeps the totals. Only you know where the pieces stood.";
  openSheet("Set the table up", [current().drawing ? picture : el("p", {}, note), ...lists]);
}
