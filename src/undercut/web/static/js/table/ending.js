// The winner, and a rematch.

import { openDialog } from "../dialogs.js";
/** @import {Session} from "./session.js" */
import { find, findDialog, showText } from "../dom.js";
import { celebrate } from "./celebrate.js";
import { namesIn } from "./session.js";
import { scoreSheet } from "./sheet.js";

/** @param {Session} session */
export function attachEnding(session) {
  const dialog = findDialog("#ending");
  dialog.addEventListener("close", () => session.update({ dismissed: false }));
  find("#rematch").addEventListener("click", async () => {
    const answer = await session.ask("rematch");
    if (answer) location.assign(`/t/${answer.id}`);
    else dialog.close();
  });

  session.observe(({ view, dismissed, cancelling }, before) => {
    if (view.phase !== "over") return;
    // Nobody has won a table that was cancelled or has expired. Its page says so, for whoever
    // didn't close it themselves.
    if (view.winner === null) return cancelling ? location.replace("/") : location.reload();
    const rival = namesIn(view)[1 - view.seat];
    const won = view.winner === view.seat;
    const [mine, theirs] = [view.seat, 1 - view.seat].map((seat) => view.scores[seat]);
    const resignation = view.resigned === null ? "" : `${won ? rival : "You"} resigned. `;
    find("#ending-title").textContent = won ? "You win!" : `${rival} wins`;
    find("#ending-text").textContent =
      resignation + (view.sheet.length ? `Final score: ${mine} to ${theirs}.` : "");
    const offered = view.rematch === 1 - view.seat;
    showText(find("#rematch-offer"), offered ? "A rematch is waiting" : "");
    const justResigned = view.resigned !== null && before?.view.phase !== "over";
    if (dialog.open || !(dismissed || justResigned)) return;
    find("#final-sheet").replaceChildren(view.sheet.length ? scoreSheet(view) : "");
    openDialog(dialog);
    if (won) celebrate(dialog);
  });
}
