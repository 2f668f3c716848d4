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
  if (view.phase === "over")
    return `${view.winner === view.seat ? "You win" : `${namesIn(view)[1 - view.seat]} wins`} the game.`;
  if (view.phase === "showdown") {
    if (!view.legal.length) return `Waiting for ${rival}…`;
    return view.seats[1 - view.seat].ready ? `${rival} is ready for the next deal.` : "";
  }
  if (view.turn !== view.seat) {
    if (view.seats[1 - view.seat].cover_in !== null) return `Waiting for ${rival} to reconnect…`;
    const last = view.log.length ? entryOf(view.log[view.log.length - 1]) : undefined;
    if (view.phase === "offer") return `${rival} may take the first upcard, or pass.`;
    if (view.phase !== "discard") return `${rival} ${last ? "is thinking…" : "goes first."}`;
    return last?.card ? `${rival} took the ${name(last.card)}.` : `${rival} drew from the stock.`;
  }
  if (view.phase === "offer") {
    const opening = view.log.length
      ? `${rival} passed.`
      : "The first upcard is yours if you want it.";
    return `${opening} Take the ${name(view.upcard ?? "")}, or pass.`;
  }
  if (view.legal.includes("knock")) return "All eleven cards meld! Press Big Gin.";
  if (view.phase === "draw") {
    if (!view.legal.includes("take")) return "You both passed. Draw from the stock.";
    return `Your turn: draw, or take the ${name(view.upcard ?? "")}.`;
  }
  if (!selected) {
    const [gin] = ginMoves(view);
    if (gin) return `You have gin! Pick the ${name(gin.slice(6))}, then press Gin.`;
    const [best] = view.legal
      .filter((move) => move.startsWith("knock "))
      .map((move) => move.slice(6))
      .sort((a, b) => view.deadwood_after[a] - view.deadwood_after[b]);
    return best ? `You can knock: pick the ${name(best)}, then Knock.` : "Pick a card to discard.";
  }
  if (!view.legal.includes(`discard ${selected}`)) {
    return `You just took the ${name(selected)}, so it stays this turn.`;
  }
  if (ginMoves(view).includes(`knock ${selected}`)) return "Press Gin to end the deal.";
  return view.legal.includes(`knock ${selected}`)
    ? "Knock to end the deal, or play on."
    : `Discard the ${name(selected)}, or pick another card.`;
}
