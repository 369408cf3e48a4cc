// One player: what they hold, "it is my turn", and leaving or handing the seat over.

import { claim, isTableView } from "../device.js";
import { button, el } from "../dom.js";
import { current, get } from "../live.js";
import { holding } from "../players.js";
import { confirmFirst, open, openSheet, send } from "../sheet.js";

const amend = (path, body) => send(path, { revision: current().revision, ...body });

function peeker(seat, name) {
  const peek = button(`Show ${name}’s items`, async () => {
    const { players } = await get(`table?seat=${seat}`);
    const items = players.find((player) => player.seat === seat).holdings.filter((h) => h.secret);
    const none = el("p", {}, "The companion knows of no item by name.");
    peek.replaceWith(...(items.length ? items.map(holding) : [none]));
  });
  return peek;
}

export function show(seat) {
  const view = current();
  const { name, bot, status, totals, holdings } = view.players.find((one) => one.seat === seat);
  const figures = Object.entries(totals).map(([label, amount]) => `${label} ${amount}`);
  const canPeek = !isTableView && !claim() && !bot && totals.Items > 0;
  const hand = (to) => () => amend("seat", { seat, to });
  const leave = () =>
    confirmFirst("Leave the game", `${name}’s pieces go. Undo takes this back.`, hand("nobody"));
  const options = [
    button(`It is ${name}’s turn`, () => amend("match", { changes: { turn: name } })),
    button("Put something right", () => open("match", name)),
    bot && button("A person takes over", hand("person")),
    !bot && view.tracking === "full" && button("Hand over to a bot", hand("bot")),
    button("Leave the game", leave),
  ];
  openSheet(name, [
    el("p", {}, [status, ...figures].join(" · ")),
    ...holdings.filter((held) => !held.secret || claim()).map(holding),
    canPeek && peeker(seat, name),
    !view.over && el("div", { class: "menu" }, ...options),
  ]);
}
