// The race as a chart, each player's luck, and the dice over all games.

import { die } from "../dice.js";
import { el, svg } from "../dom.js";
import { get } from "../live.js";
import { openSheet, whileWanted } from "../sheet.js";

const [WIDTH, HEIGHT, FOOT, HEAD] = [330, 170, 22, 8];
const LETTER = 7; // about as wide as a digit
const HEADINGS = ["Player", "Average", "Dice", "Luck"];
const DASHES = { 1: "none", 2: "8 4", 3: "2 4", 4: "10 4 2 4" };

const line = (seat, points) =>
  svg("polyline", { points, class: "series", "data-seat": seat, "stroke-dasharray": DASHES[seat] });

function chart(players, scale) {
  const left = 6 + LETTER * Math.max(...scale.map(({ label }) => label.length));
  const top = Math.max(scale.at(-1).progress, ...players.flatMap(({ race }) => race));
  const rounds = Math.max(players[0].race.length - 1, 1);
  const x = (round) => left + (round / rounds) * (WIDTH - left - HEAD);
  const y = (progress) => HEIGHT - FOOT - (progress / top) * (HEIGHT - FOOT - HEAD);
  const label = (words, at, down, anchor) =>
    svg("text", { x: at, y: down, "text-anchor": anchor }, words);
  const grid = scale.flatMap(({ progress, label: words }) => [
    svg("path", { d: `M${left} ${y(progress)}H${x(rounds)}`, class: "grid" }),
    label(words, left - 5, y(progress) + 4, "end"),
  ]);
  const summary = players.map(
    ({ name, race }) => `${name} ${Math.round((race.at(-1) / top) * 100)}%`,
  );
  return svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      class: "chart",
      role: "img",
      "aria-label": `The race after ${rounds} rounds: ${summary.join(", ")}`,
    },
    ...grid,
    label("Start", left, HEIGHT - 5, "start"),
    label(`Round ${rounds}`, x(rounds), HEIGHT - 5, "end"),
    ...players.map(({ seat, race }) => line(seat, race.map((p, n) => `${x(n)},${y(p)}`).join(" "))),
  );
}

function luck({ seat, name, rolls, mean, verdict }) {
  const key = svg(
    "svg",
    { viewBox: "0 0 30 8", class: "key", "aria-hidden": true },
    line(seat, "0,4 30,4"),
  );
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, el("span", {}, key, name)),
    el("td", {}, rolls ? mean.toFixed(1) : "–"),
    el("td", {}, String(rolls)),
    el("td", {}, verdict),
  );
}

export async function lookingBack() {
  const { players, dice, scale } = await get("afterwards");
  const heading = (words) => el("th", { scope: "col" }, words);
  const count = (times, index) => el("span", {}, die(index + 1), String(times));
  return [
    el("h3", {}, "The race"),
    chart(players, scale),
    el("table", { class: "luck" }, el("tr", {}, ...HEADINGS.map(heading)), ...players.map(luck)),
    el(
      "div",
      { class: "fairness stack tight", ...(!dice.faces.some(Boolean) && { hidden: "" }) },
      el("h3", {}, "Your real dice, over all games"),
      el("div", { class: "counts" }, ...dice.faces.map(count)),
      el("p", { class: "muted" }, dice.verdict),
    ),
  ];
}

export const show = async () => openSheet("Race and luck", await whileWanted(lookingBack()));
