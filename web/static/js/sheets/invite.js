// @ts-check
// Who may come to the table: phones with its key, and other programs with the read-only one.

import { button, byId, el } from "../dom.js";
import { request } from "../request.js";
import { complain, confirmFirst, openSheet, whileWanted } from "../sheet.js";

/**
 * Resolves to the table's answer, or says why there is none.
 * @param {string} path
 * @param {object} [body]
 */
const ask = (path, body) => request(`/api/${path}`, body).catch(({ message }) => complain(message));

/**
 * A page on plain http has no clipboard, so a tap selects the text instead.
 * @param {string} label
 * @param {string} value
 */
function toCopy(label, value) {
  const style = { userSelect: "all", webkitUserSelect: "all" };
  const text = el("output", { class: "card", style }, value);
  return el("label", { class: "stack tight" }, label, text);
}

/** @param {{on: boolean}} [wish] */
async function programs(wish) {
  const answer = await whileWanted(ask("read-key", wish));
  if (!answer) return;
  const { key, overlay } = answer;
  const about =
    "The read-only key lets a stream’s overlay or a script watch the game. It shows no secrets " +
    "and no camera picture, and it can change nothing.";
  const steps = "In OBS, add a Browser source with this address. Its background is transparent.";
  const consequence = "Every overlay and script that uses it stops at once. Phones stay joined.";
  const revoke = () => confirmFirst("Revoke the key", consequence, () => programs({ on: false }));
  const preview = { class: "button", href: `/overlay?read_key=${key}`, target: "_blank" };
  openSheet("Overlay and scripts", [
    el("p", {}, about),
    ...(key
      ? [
          toCopy("Overlay address", overlay),
          el("p", { class: "muted" }, steps),
          toCopy("Read-only key", key),
          el(
            "div",
            { class: "row" },
            el("a", preview, "See the overlay"),
            button("Revoke the key", revoke),
          ),
        ]
      : [button("Make a read-only key", () => programs({ on: true }), { class: "primary" })]),
  ]);
}

export function invite() {
  const change = async () => (await ask("key", {})) && location.reload();
  const consequence =
    "Every other phone must join again, a printed join card stops working, and any read-only " +
    "key is revoked.";
  openSheet("Scan to join", [
    /** @type {HTMLTemplateElement} */ (byId("invite")).content.cloneNode(true),
    button("Change the key", () => confirmFirst("Change the key", consequence, change)),
    button("Overlay and scripts", () => programs()),
  ]);
}
