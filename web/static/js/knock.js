// Asks the table to let this phone in, and waits for a press on its panel.

import { byId, say } from "./dom.js";

async function ask(path, body = {}) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

byId("knock").addEventListener("click", async () => {
  byId("knock").disabled = true;
  try {
    const { ticket } = await ask("/knock");
    say("knocking", "Now hold the panel’s Action button for a second.");
    while (!(await ask("/knock/wait", { ticket })).admitted)
      await new Promise((resume) => setTimeout(resume, 700));
    location.assign("/");
  } catch (error) {
    say("knocking", error instanceof TypeError ? "The table did not answer." : error.message);
    byId("knock").disabled = false;
  }
});
