// The one dialog that menus and forms open in.

import { showDialog } from "./back.js";
import { button, byId, el, say } from "./dom.js";
import { current, post } from "./live.js";
import { Refusal } from "./request.js";
import { noteChange } from "./stray-taps.js";

const dialog = byId("sheet");
let onMove = null;
let seen = null; // the view that the sheet's reader is known to have had before them
let isTyped = false;
let isAside = false;
let asked = 0; // how many sheets have been asked for

// Awaits what a sheet needs. If people close the open one or ask for another meanwhile, it never
// ends, so that a slow sheet does not spring open on them.
export async function whileWanted(loading) {
  const [number, wasOpen] = [++asked, dialog.open];
  await Promise.allSettled([loading]);
  return number === asked && (dialog.open || !wasOpen) ? loading : new Promise(() => {});
}

// `follow` gets each later revision's view, for as long as this sheet is open.
export function openSheet(title, content, { follow = (_view) => {} } = {}) {
  [onMove, seen, isTyped, isAside] = [follow, current(), false, false];
  asked += 1;
  say("sheet-title", title);
  say("sheet-error", "");
  byId("sheet-body").replaceChildren(...content.filter(Boolean));
  showDialog(dialog);
  noteChange("sheet");
  byId("sheet-title").focus();
  dialog.scrollTop = 0;
}

// A sheet about the game on the table. It is drawn again as that goes on, and closes if another
// game takes its place or `draw` returns nothing.
export function openGameSheet(title, draw) {
  const { game_id: gameId } = current();
  const markup = (content) => content.map((part) => part?.outerHTML).join("");
  const first = draw(current());
  let drawn = markup(first);
  const follow = (view) => {
    const content = view.game_id === gameId && draw(view);
    if (!content) return closeSheet();
    if (markup(content) === drawn) return;
    drawn = markup(content);
    byId("sheet-body").replaceChildren(...content.filter(Boolean));
  };
  openSheet(title, first, { follow });
}

export const closeSheet = () => dialog.close();
export const hasTyping = () => isTyped;

// Puts the sheet out of the way with all that was typed in it. The result brings it back.
export function setAside() {
  isAside = true;
  dialog.close();
  return () => {
    isAside = false;
    showDialog(dialog);
  };
}

export function followMove(view) {
  if (dialog.open || isAside) onMove(view);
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

export function acceptAsSeen() {
  seen = current();
}

// Says so, once, if the game has moved on since the sheet was read.
export function warnIfUnseen() {
  const now = current();
  if (now.revision === seen.revision) return false;
  const news = now.game_id === seen.game_id ? "The game has moved on" : "Another game is on now";
  complain(`${news}: “${now.prompt}” Nothing was done. Check this, and tap again if it is right.`);
  acceptAsSeen();
  return true;
}

export async function sendIfSeen(path, body = {}) {
  if (!warnIfUnseen() && !(await send(path, { revision: seen.revision, ...body }))) warnIfUnseen();
}

const confirmation = (title, consequence, act) => [
  el("p", {}, consequence),
  el(
    "div",
    { class: "row" },
    button("Cancel", closeSheet),
    button(title, act, { class: "primary" }),
  ),
];

export const confirmFirst = (title, consequence, act) =>
  openSheet(`${title}?`, confirmation(title, consequence, act));

export const confirmAmendment = (title, consequence, path, body = {}) =>
  openGameSheet(`${title}?`, () =>
    confirmation(title, `${consequence} Undo takes this back.`, () => sendIfSeen(path, body)),
  );

export const SHEETS =
  "afterwards history late-player match menu new-game player saves set-up status".split(" ");
export const load = (name) => import(`./sheets/${name}.js`);

export async function open(name, ...details) {
  try {
    await (await whileWanted(load(name))).show(...details);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    openSheet("Not now", [el("p", {}, error.message)]);
  }
}

// A browser cannot point at a field that is folded away, and then says nothing at all.
function showInvalid({ target }) {
  if (target !== target.form?.querySelector(":invalid:not(fieldset)")) return;
  const fold = target.closest("details");
  if (fold) fold.open = true;
  const about = target.dataset.about ?? target.ariaLabel ?? target.labels[0]?.textContent;
  complain(`${about}: ${target.validationMessage}`);
}

dialog.addEventListener("invalid", showInvalid, true);
dialog.addEventListener("input", () => {
  isTyped = true;
});
dialog.addEventListener("close", () => {
  noteChange("sheet");
  if (!dialog.open && !isAside) byId("sheet-body").replaceChildren(); // it may hold secrets
});
dialog.addEventListener("click", (event) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const { clientX: x, clientY: y } = event;
  const isOutside = event.target === dialog && (x < left || x > right || y < top || y > bottom);
  if (isOutside && !isTyped) closeSheet();
});
