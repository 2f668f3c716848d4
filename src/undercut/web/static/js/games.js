// "My games": local dates, the chart, and the question before deleting.

import { drawChart } from "./chart.js";
import { localDay, localTime } from "./dates.js";
import { confirmed } from "./dialogs.js";
import { request } from "./request.js";

// The server wrote these dates in UTC.
for (const dated of document.querySelectorAll("[data-when]")) {
  const moment = new Date(Number(dated.getAttribute("data-when")) * 1000);
  const local = dated.hasAttribute("data-with-time") ? localTime(moment) : localDay(moment);
  dated.textContent = (dated.textContent ?? "").replace(/\d{4}-\d\d-\d\d/, local);
}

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
      ends: [first, last].map((game) => localDay(new Date(game.ended * 1000))),
      pick: (point) => location.assign(`/t/${games[point].table}/replay`),
    }),
  );
}

const holder = document.querySelector("#progress");
if (holder) chartProgress(holder).catch((error) => holder.replaceChildren(error.message));
