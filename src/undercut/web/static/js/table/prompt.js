// What to do next, in words.

/** @import {State} from "./session.js" */
import { entryOf } from "../board/log.js";
import { label } from "../cards/names.js";
import { namesIn } from "./session.js";
import { ginMoves } from "./slips.js";

/**
 * @param {State} state
 * @param {(card: string) => string} [name] How to say a card.
 */
export function promptFor({ view, upcoming, selected }, name = label) {
  const rival = view.seats[1 - view.seat].covered ? "The stand-in" : namesIn(view)[1 - view.seat];
  if (view.phase === "waiting") return "";
  if (upcoming) return "The next deal has started.";
  if (view.phase === "over") return "The game is over.";
  if (view.phase === "showdown") {
    if (!view.legal.length) return `Waiting for ${rival}…`;
    return view.seats[1 - view.seat].ready ? `${rival} is ready for the next deal.` : "";
  }
  if (view.turn !== view.seat) {
    const last = view.log.length ? entryOf(view.log[view.log.length - 1]) : undefined;
    if (view.phase !== "discard") return `${rival} ${last ? "is thinking…" : "goes first."}`;
    return last?.card ? `${rival} took the ${name(last.card)}.` : `${rival} drew from the stock.`;
  }
  if (view.phase === "draw") {
    return `Your turn: draw, or take the ${name(view.upcard ?? "")}.`;
  }
  if (!selected) {
    const [gin] = ginMoves(view);
    if (gin) return `You have gin! Pick the ${name(gin.slice(6))}, then press Gin.`;
    const knocks = view.legal.filter((move) => move.startsWith("knock "));
    return knocks.length
      ? "You can knock. Pick a card to knock with, or to discard."
      : "Pick a card to discard.";
  }
  if (!view.legal.includes(`discard ${selected}`)) {
    return `You just took the ${name(selected)}, so it stays this turn.`;
  }
  if (ginMoves(view).includes(`knock ${selected}`)) return "Press Gin to end the deal.";
  return view.legal.includes(`knock ${selected}`)
    ? `Knock to end the deal, or discard the ${name(selected)} and play on.`
    : `Discard the ${name(selected)}, or pick another card.`;
}
