// The whole game in sentences, newest first, with a way back to each moment.

import { button, el } from "../dom.js";
import { current, get } from "../live.js";
import { closeSheet, complain, openSheet, send, whileWanted } from "../sheet.js";

const AT_ONCE = 60;

function rows({ revision, history }, most) {
  const titleOf = (entry) => entry && (entry.round ? `Round ${entry.round}` : "Set-up");
  const secret = current().panel.suspense && current().revision; // the wheel has yet to stop
  const told = history.filter((one) => one.sentence && one.revision !== secret).slice(0, most);
  return told.map((entry, index) => {
    const back = () => send("back", { revision, to: entry.revision });
    const heading = titleOf(entry) !== titleOf(told[index - 1]) && el("h3", {}, titleOf(entry));
    const words = el("span", {}, entry.sentence);
    return el("li", {}, heading, words, entry !== history[0] && button("Back to here", back));
  });
}

export async function show() {
  const { game_id: gameId } = current();
  const list = el("ol", { id: "whole-history", class: "history" });
  let [story, most] = [await whileWanted(get("history")), 0];
  const draw = (extra = 0) => {
    most += extra;
    list.replaceChildren(...rows(story, most));
    more.hidden = story.history.filter((entry) => entry.sentence).length <= most;
  };
  const more = button("Earlier", () => draw(AT_ONCE));
  const follow = async (view) => {
    if (view.game_id !== gameId) return closeSheet();
    const fresh = await get("history").catch((error) => complain(error.message));
    if (!(fresh?.revision >= story.revision)) return;
    story = fresh;
    draw();
  };
  draw(AT_ONCE);
  const note = el("p", { class: "muted" }, "Redo brings you forward again.");
  openSheet("History", [note, list, more], { follow });
  if (story.revision < current().revision || gameId !== current().game_id) follow(current());
}
