// What there is to say about stand-ins and absent players. Pure.

/** @import {Absence, View} from "wire" */
/** @import {State} from "./state.js" */
import { entryOf } from "../board/log.js";
import { rivalName } from "./names.js";
import { latest } from "./state.js";

/**
 * The marks of this seat's moves in the deal.
 * @param {View} view
 */
const ownMarks = ({ log, marks, seat }) => marks.filter((_, i) => entryOf(log[i]).seat === seat);

/** @param {View} view */
export const isLastMoveByStandIn = (view) => ownMarks(view).at(-1) === "stand-in";

/** @param {View} view */
export const isCutShort = ({ ending }) => ending === "resigned" || ending === "forfeit";

/** @param {View} view A finished game's. */
export const isEndedByStandIn = (view) => !isCutShort(view) && isLastMoveByStandIn(view);

/**
 * Seconds until a player may claim a rated game.
 * @param {State} state
 * @param {number} elapsed Seconds since the view arrived.
 * @param {number} seat Theirs.
 */
export function claimIn(state, elapsed, seat = state.view.seat) {
  const { rated, phase, seats } = latest(state);
  if (!rated || phase === "over") return Number.POSITIVE_INFINITY;
  const { covered, covered_for = 0 } = seats[1 - seat];
  const isCounting = covered && !latest(state).paused && state.line === "online";
  return Math.max(0, Math.ceil(state.facts.claimAfter - covered_for - (isCounting ? elapsed : 0)));
}

/**
 * Whether the server may know of something that this player missed.
 * @param {View} view
 * @param {number} lastShowdown The latest deal whose end this browser has shown.
 */
export const mayHaveMissed = (view, lastShowdown) =>
  isLastMoveByStandIn(view) || (!ownMarks(view).length && lastShowdown < view.deal - 1);

/**
 * @param {number} turns
 * @param {string} [rival] Without it, they were this player's.
 */
export function turnsPlayed(turns, rival) {
  const count = turns === 1 ? "1 turn" : `${turns} turns`;
  if (!turns) return "";
  return rival ? `A stand-in played ${count} for ${rival}.` : `A stand-in played ${count} for you.`;
}

/**
 * @param {Absence} absence
 * @returns {{notice: string, offer: string}}
 */
export function aboutAbsence({ turns, showdowns }) {
  const offers = ["", `See how deal ${showdowns[0]?.deal} ended`];
  return {
    notice: turnsPlayed(turns) || "A new deal has begun.",
    offer: offers[showdowns.length] ?? `See how ${showdowns.length} deals ended`,
  };
}

/**
 * @param {State} state
 * @param {number} elapsed Seconds since the view arrived.
 * @returns {{notice: string, action?: "take-seat-back" | "call-stand-in", offer?: string}}
 */
export function presenceOf(state, elapsed) {
  const [view, rival] = [latest(state), rivalName(state)];
  const { covered, cover_in } = view.seats[1 - view.seat];
  const action = "take-seat-back";
  if (view.phase === "over") return { notice: "" };
  if (view.paused) {
    return { notice: "The game is paused until one of you plays on.", action, offer: "Play on" };
  }
  if (view.seats[view.seat].covered) {
    const notice = `${whyCovered(state)} ${aboutForfeit(state, elapsed)}`.trim();
    return { notice, action, offer: "Take my seat back" };
  }
  if (cover_in !== null) {
    const left = Math.max(0, Math.ceil(cover_in - elapsed));
    return { notice: `${rival} has dropped. A stand-in plays in ${left}\u00a0s.` };
  }
  const wait = view.waiting_for;
  const isReading = state.view.result || state.lookingAt !== undefined;
  if (wait?.seat === view.seat && view.clock && isReading) {
    const left = Math.max(0, Math.ceil(view.clock - wait.seconds - elapsed));
    return { notice: `Your clock is running. A stand-in plays for you in ${left}\u00a0s.` };
  }
  const left = claimIn(state, elapsed);
  if (covered && view.rated) {
    const until = `A stand-in bot is playing for ${rival}. Play on, and you can claim the win in ${left}\u00a0s.`;
    // After that, the claim has a notice of its own.
    return { notice: left ? until : "" };
  }
  if (covered) return { notice: `A stand-in bot is playing for ${rival}.` };
  const isLong = wait && wait.seat !== view.seat && wait.seconds + elapsed > state.facts.callAfter;
  // A slow table makes its own offer.
  if (isLong && !state.facts.isSlow) {
    return { notice: "", action: "call-stand-in", offer: "Call in the stand-in" };
  }
  if (claimIn(state, elapsed, 1 - view.seat)) return { notice: "" };
  return { notice: `A stand-in played for you for two minutes, so ${rival} may claim the win.` };
}

/**
 * @param {State} state
 * @param {number} elapsed
 */
function aboutForfeit(state, elapsed) {
  const [left, rival] = [claimIn(state, elapsed, 1 - state.view.seat), rivalName(state)];
  if (!left) return `${rival} may claim the win.`;
  return Number.isFinite(left) ? `${rival} may claim the win in ${left}\u00a0s.` : "";
}

/** @param {State} state */
function whyCovered(state) {
  const { clock, seats, seat } = latest(state);
  if (!seats[seat].connected) return "Your connection was lost. A stand-in bot is playing for you.";
  if (state.facts.isSlow || (state.facts.tournament && !clock))
    return "A stand-in bot is playing for you.";
  if (!clock)
    return `${rivalName(state)} waited two minutes, then called a stand-in bot to play for you.`;
  // With a longer clock, the stand-in may have been called first.
  if (clock > state.facts.callAfter) return "A stand-in bot is playing for you.";
  return "Time ran out. A stand-in bot is playing for you.";
}
