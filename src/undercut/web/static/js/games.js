// "My games": local dates, the chart, grades as they arrive, and the question before deleting.

import { withCards } from "./cards/inline.js";
import { drawChart } from "./chart.js";
import { localDay, localTime } from "./dates.js";
import { confirmed } from "./dialogs.js";
import { respond } from "./request.js";

const [FIRST_PAUSE, LONGEST_PAUSE] = [700, 8000];

/** @param {Element} holder */
function chartGames(holder) {
  /** @type {[table: string, ended: number, points: number][]} */
  const games = JSON.parse(holder.getAttribute("data-chart") ?? "");
  const values = games.map(([, , points]) => points);
  const ends = [games[0], games[games.length - 1]];
  holder.replaceChildren(
    drawChart({
      title: `Points given up a deal, oldest game first: ${values.join(", ")}`,
      lines: [{ style: "actual", values }],
      flagged: values.map((_, point) => point),
      ends: ends.map(([, ended]) => localDay(new Date(ended * 1000))),
      pick: (point) => location.assign(`/t/${games[point][0]}/replay`),
    }),
  );
}

/** @param {ParentNode} part Fresh from the server, which writes its dates in UTC. */
function finish(part) {
  for (const dated of part.querySelectorAll("[data-when]")) {
    const moment = new Date(Number(dated.getAttribute("data-when")) * 1000);
    const local = dated.hasAttribute("data-with-time") ? localTime(moment) : localDay(moment);
    dated.textContent = (dated.textContent ?? "").replace(/\d{4}-\d\d-\d\d/, local);
  }
  for (const line of part.querySelectorAll("[data-with-cards]")) {
    line.replaceChildren(...withCards(line.textContent ?? ""));
  }
  for (const holder of part.querySelectorAll("[data-chart]")) chartGames(holder);
  for (const details of part.querySelectorAll("details")) {
    details.open = history.state?.[details.id] ?? details.open;
    // So that it is still open on coming back from a replay, or once more grades have come.
    details.addEventListener("toggle", () => {
      history.replaceState({ ...history.state, [details.id]: details.open }, "");
    });
  }
}

/**
 * Keeps the keyboard's place.
 * @param {Element} holder
 * @param {string} html
 */
function redraw(holder, html) {
  const focused = document.activeElement?.closest("#progress [id]")?.id;
  holder.innerHTML = html;
  finish(holder);
  const place = focused && document.getElementById(focused);
  const control = place ? place.querySelector("summary, a") : null;
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

/** @param {Element} holder */
async function followGrading(holder) {
  let [pause, shown] = [FIRST_PAUSE, ""];
  while (holder.querySelector("[data-grading]")) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    pause = Math.min(1.3 * pause, LONGEST_PAUSE);
    if (document.hidden) continue;
    // A lost connection only puts the answer off.
    const html = await respond("/page/me/progress")
      .then((response) => response.text())
      .catch(() => shown);
    if (html !== shown) redraw(holder, html);
    shown = html;
  }
  const headline = holder.querySelector("h2")?.textContent?.trim();
  document.querySelector("#graded")?.replaceChildren(`Your games are graded. ${headline}`);
}

finish(document);

const progress = document.querySelector("#progress");
if (progress?.querySelector("[data-grading]")) followGrading(progress);

const deletion = /** @type {HTMLFormElement | null} */ (document.querySelector("#deletion"));
deletion?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text =
    "You resign any game in play, and lose your history on every device. It can't be undone.";
  if (await confirmed({ title: "Delete yourself?", text, yes: "Delete" })) deletion.submit();
});
