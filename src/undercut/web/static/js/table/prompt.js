// What to do next, in words. Pure.

/** @import {State} from "./state.js" */
import { entryOf } from "../board/log.js";
import { label } from "../cards/names.js";
import { rivalName } from "./names.js";
import { ginMoves } from "./slips.js";
import { isEndedByStandIn } from "./stand-in.js";
import { pastShowdown } from "./state.js";

/** @typedef {(card: string) => string} Naming How to say a card. */

/**
 * @param {State} state
 * @param {Naming} [name]
 */
export function promptFor(state, name = label) {
  const { view, upcoming, pending } = state;
  const past = pastShowdown(state);
  if (view.phase === "waiting") return "";
  if (past) return `This is how deal ${past.deal} ended.`;
  if (pending) return whileSending(state, pending.move, name);
  if (upcoming)
    return upcoming.phase === "over" ? "The game has since ended." : "The next deal has started.";
  if (view.phase === "over") {
    if (view.winner === null) return "The game is a tie.";
    if (view.columns && !isEndedByStandIn(view))
      return view.winner === view.seat
        ? "You win the match."
        : `${rivalName(state)} wins the match.`;
    if (view.winner !== view.seat) return `${rivalName(state)} wins the game.`;
    return isEndedByStandIn(view) ? "Your stand-in won the game for you." : "You win the game.";
  }
  if (view.paused) return "";
  if (view.phase === "showdown") return atShowdown(state);
  if (view.turn !== view.seat) return onTheirTurn(state, name);
  return view.seats[view.seat].covered
    ? "Your stand-in is taking this turn."
    : onMyTurn(state, name);
}

/** @param {State} state */
const whoPlays = (state) =>
  state.view.seats[1 - state.view.seat].covered ? "The stand-in" : rivalName(state);

/**
 * @param {State} state
 * @param {string} move
 * @param {Naming} name
 */
function whileSending({ view, line }, move, name) {
  const [verb, card] = move.split(" ");
  /** @type {Record<string, string>} */
  const deeds = {
    draw: "Drawing from the stock…",
    take: `Taking the ${view.upcard && name(view.upcard)}…`,
    pass: "Passing…",
    discard: `Discarding the ${card && name(card)}…`,
    knock: card ? `Knocking with the ${name(card)}…` : "Going Big Gin…",
  };
  return line === "online"
    ? deeds[verb]
    : `${deeds[verb]} It will be sent when the connection is back.`;
}

/** @param {State} state */
function atShowdown(state) {
  const { view, dismissed } = state;
  const rival = view.seats[1 - view.seat];
  if (dismissed || !view.legal.length) {
    const isAwaited = !(rival.bot || rival.covered || rival.ready);
    return isAwaited ? `Waiting for ${rivalName(state)}…` : "Waiting for the next deal…";
  }
  return rival.ready ? `${rivalName(state)} is ready for the next deal.` : "";
}

/**
 * @param {State} state
 * @param {Naming} name
 */
function onTheirTurn(state, name) {
  const [{ view }, rival] = [state, whoPlays(state)];
  if (state.line !== "online") return "You'll see the next move when the connection is back.";
  if (view.seats[1 - view.seat].cover_in !== null) return `Waiting for ${rival} to reconnect…`;
  if (view.pace === "slow" && !view.seats[1 - view.seat].connected && rival === rivalName(state))
    return `It's ${rival}'s turn. You can go: the game will wait.`;
  const last = view.log.length ? entryOf(view.log[view.log.length - 1]) : undefined;
  if (view.phase === "offer") return `${rival} may take the first upcard, or pass.`;
  if (view.phase !== "discard") return last ? `${rival} is thinking…` : `${rival} goes first.`;
  const mover = view.marks.at(-1) === "stand-in" ? "The stand-in" : rivalName(state);
  return last?.card ? `${mover} took the ${name(last.card)}.` : `${mover} drew from the stock.`;
}

/**
 * @param {State} state
 * @param {Naming} name
 */
function onMyTurn(state, name) {
  const [{ view, selected, preferences }, rival] = [state, whoPlays(state)];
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
  if (view.legal.includes(`knock ${selected}`)) return "Knock to end the deal, or play on.";
  return preferences.quickDiscard && selected !== state.suggested
    ? `Tap the ${name(selected)} again to discard it.`
    : `Discard the ${name(selected)}, or pick another card.`;
}
