// The chart on "My games", and the question before deleting.

import { drawChart } from "./chart.js";
import { confirmed } from "./dialogs.js";
import { request } from "./request.js";

const deletion = /** @type {HTMLFormElement | null} */ (document.querySelector("#deletion"));
deletion?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text =
    "You resign any game in play, and lose your history on every device. It can't be undone.";
  if (await confirmed({ title: "Delete yourself?", text, yes: "Delete" })) deletion.submit();
});

/** @param {Element} holder */
async function chartProgress(holder) {
  /** @type {{table: string, ended: number, points: number}[]} */
  const games = await request("/page/me/points");
  if (!games.length) return holder.replaceChildren("None of your recent games can be reviewed.");
  const values = games.map((game) => game.points);
  const [first, last] = [games[0], games[games.length - 1]];
  holder.replaceChildren(
    drawChart({
      title: `Points given up a deal, oldest game first: ${values.join(", ")}`,
      lines: [{ style: "actual", values }],
      flagged: values.map((_, point) => point),
      ends: [first, last].map((game) => new Date(game.ended * 1000).toISOString().slice(0, 10)),
      pick: (point) => location.assign(`/t/${games[point].table}/replay`),
    }),
  );
}

const holder = document.querySelector("#progress");
if (holder) chartProgress(holder).catch((error) => holder.replaceChildren(error.message));
