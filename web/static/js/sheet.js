// The one dialog that menus and forms open in.

import { button, byId, el, say } from "./dom.js";
import { post, Refusal } from "./live.js";

const dialog = byId("sheet");
let boundTo = null;

// With a revision, it closes as soon as the game moves on from that.
export function openSheet(title, content, { revision = null } = {}) {
  boundTo = revision;
  say("sheet-title", title);
  say("sheet-error", "");
  byId("sheet-body").replaceChildren(...content.filter(Boolean));
  if (!dialog.open) dialog.showModal();
  byId("sheet-title").focus();
  dialog.scrollTop = 0;
}

export const closeSheet = () => dialog.close();

export function followRevision(revision) {
  if (dialog.open && boundTo !== null && boundTo !== revision) closeSheet();
}

export function complain(sentence) {
  say("sheet-error", sentence);
  dialog.scrollTop = 0;
}

// Closes the sheet if the table accepts it, and otherwise says why not.
export async function send(path, body) {
  const isAccepted = await post(path, body, complain);
  if (isAccepted) closeSheet();
  return isAccepted;
}

export function confirmFirst(title, consequence, act) {
  const answers = [button("Cancel", closeSheet), button(title, act, { class: "primary" })];
  openSheet(`${title}?`, [el("p", {}, consequence), el("div", { class: "row" }, ...answers)]);
}

export const SHEETS = "afterwards history match menu new-game player saves set-up status".split(
  " ",
);
export const load = (name) => import(`./sheets/${name}.js`);

export async function open(name, ...details) {
  try {
    await (await load(name)).show(...details);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    openSheet("Not now", [el("p", {}, error.message)]);
  }
}

dialog.addEventListener("click", (event) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const { clientX: x, clientY: y } = event;
  if (event.target === dialog && (x < left || x > right || y < top || y > bottom)) closeSheet();
});
