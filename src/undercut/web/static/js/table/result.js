// The end of a game, in words. Pure.

/** @import {Highlight, RatingNews, Rivalry} from "wire" */
/** @import {State} from "./state.js" */
import { advice } from "../board/advice.js";
import { label } from "../cards/names.js";
import { levelTitle, rivalName } from "./names.js";
import { isEndedByStandIn } from "./stand-in.js";

// This many losses in a row earn the offer of an easier bot.
const HARD_GOING = -3;

/** @param {State} state */
export function headline(state) {
  const { view } = state;
  if (view.winner === null) return "It's a tie";
  if (view.winner !== view.seat) return `${rivalName(state)} wins`;
  return isEndedByStandIn(view) ? "Your stand-in won for you" : "You win!";
}

/** @param {State} state */
export function whyCutShort(state) {
  const { ending, resigned, abandoned, seat } = state.view;
  if (ending === "forfeit") {
    if (abandoned === null) return "The organiser settled this game.";
    return abandoned === seat
      ? "You were away too long, and forfeited."
      : `${rivalName(state)} was away too long, and forfeited.`;
  }
  if (resigned === null) return "";
  return resigned === seat ? "You resigned." : `${rivalName(state)} resigned.`;
}

const UNRATED = {
  not_played: "One of you never made a move.",
  outage: "A player was cut off while this site was down.",
  stand_in: "A stand-in made over a quarter of the winner's moves.",
};

/**
 * @param {RatingNews | null | undefined} news
 * @returns {{title: string, text: string}}
 */
export function aboutRating(news) {
  if (news?.unrated) return { title: "Your rating is unchanged", text: UNRATED[news.unrated] };
  if (!news?.old || !news.new) return { title: "", text: "Working out your rating…" };
  const change = Math.round(news.new) - Math.round(news.old);
  return {
    title: `Your rating: ${Math.round(news.new)} (${change < 0 ? "−" : "+"}${Math.abs(change)})`,
    text: news.is_provisional ? "It is provisional until you have played more." : "",
  };
}

/**
 * @param {Rivalry} rivalry
 * @param {string} rival
 */
export function aboutRivalry({ won, lost, streak, tied = 0 }, rival) {
  if (won + lost + tied < 2) return `That was your first game against ${rival}.`;
  const record = tied
    ? `Against ${rival}, you have won ${won}, lost ${lost} and tied ${tied}.`
    : `Against ${rival}, you have won ${won} and lost ${lost}.`;
  if (streak > 1) return `${record} That's ${streak} wins in a row.`;
  return streak < -1 ? `${record} That's ${-streak} losses in a row.` : record;
}

/**
 * @param {State} state
 * @returns {{offer?: string, left?: string}}
 */
export function aboutRematch(state) {
  const { view, summary, isRematchAgreed } = state;
  const other = 1 - view.seat;
  if (view.rematch === other) return { offer: "A rematch is waiting" };
  if (isRematchAgreed) return { offer: "You have both agreed to a rematch. Press Rematch to go." };
  const offer = view.rematch === view.seat ? "You've offered a rematch" : "";
  // Going to the rematch isn't leaving, so this waits to know.
  const hasLeft = !view.seats[other].connected && isRematchAgreed === false;
  if (!hasLeft || summary?.rivalry === null) return { offer };
  const left = `${rivalName(state)} has left the table.`;
  // There is no way to send a stranger a link.
  return { offer, left: view.rated ? left : `${left} Rematch gives you a link to send them.` };
}

/**
 * @param {Highlight | null} highlight
 * @returns {{title: string, text: string, card?: string | null}}
 */
export function aboutHighlight(highlight) {
  if (!highlight) return { title: "", text: "None of your moves stood out, for better or worse." };
  const { kind, deal, move, upcard } = highlight;
  const points = Math.round(highlight.points);
  const card = ["take", "draw", "pass"].includes(move) ? upcard : move.split(" ")[1];
  // A draw is remembered by the card that was turned down.
  const isLeft = upcard && ["draw", "pass"].includes(move);
  const choice = isLeft ? `leave the ${label(upcard)} on the pile` : advice(move, upcard);
  if (kind === "best") {
    const text = `In deal ${deal} you chose to ${choice}, about ${points} points better than anything else.`;
    return { title: "Your best move", text, card };
  }
  const text = `In deal ${deal} you chose to ${choice}, which gave up about ${points} points.`;
  return { title: "Your costliest move", text, card };
}

/**
 * The bot to try next: a stronger one after a win, and a gentler one after a run of losses.
 * @param {State} state
 * @param {number} [streak]
 * @returns {{level: string, text: string} | undefined}
 */
export function otherLevel({ view, facts }, streak = 0) {
  const [levels, won] = [Object.keys(facts.botNames), view.winner === view.seat];
  const index = levels.indexOf(view.seats[1 - view.seat].level ?? "");
  if (index < 0 || !(won || streak <= HARD_GOING)) return undefined;
  const level = levels[index + (won ? 1 : -1)];
  return level
    ? { level, text: `Try ${facts.botNames[level]}, the ${levelTitle(level)}` }
    : undefined;
}
