// What the replay says of its players, their moves and the game's end. Pure.

/** @import {Contestant, Decision, DealReplay, Replay} from "wire" */
import { advice } from "../board/advice.js";
import { entryOf, publicCards } from "../board/log.js";
import { mover, shortened, YOU } from "../board/verdict.js";
import { isMistake } from "./grades.js";

/**
 * By seat, and never the same twice.
 * @param {Contestant[]} seats
 * @param {number | undefined} you
 * @param {(name: string) => string} [bot] How to call a bot.
 */
export function namesFor(seats, you, bot = (name) => `${name} the bot`) {
  const names = seats.map(({ name, level }, seat) => {
    if (seat === you) return YOU;
    return level ? bot(name) : shortened(name);
  });
  const areAlike = names[0].toLowerCase() === names[1].toLowerCase();
  // Short, so that the number still shows on a phone's score plate.
  return areAlike ? seats.map(({ name }, seat) => `${shortened(name)} ${seat + 1}`) : names;
}

/** @param {number} points */
export function signed(points, digits = 1) {
  const figure = Math.abs(points).toFixed(digits);
  return Number(figure) ? `${points < 0 ? "−" : "+"}${figure}` : figure;
}

/**
 * @param {Pick<DealReplay, "first_upcard" | "log">} deal
 * @param {number} index Of a move.
 */
export const upcardAt = ({ first_upcard, log }, index) =>
  publicCards(first_upcard, log.slice(0, index)).pile.at(-1);

/**
 * Which of its player's turns a move is in, from 1.
 * @param {DealReplay} deal
 * @param {number} index
 */
export function turnOf({ log }, index) {
  const { seat } = entryOf(log[index]);
  const earlier = log.slice(0, index).map(entryOf);
  return 1 + earlier.filter((e) => e.seat === seat && ["discard", "pass"].includes(e.verb)).length;
}

/**
 * @param {DealReplay} deal
 * @param {number} index
 */
export function adviceOf(deal, index) {
  // Without its seat. A draw's advice doesn't name the card, which was yet to be seen.
  return advice(deal.log[index].slice(2), upcardAt(deal, index));
}

/**
 * Who chose what.
 * @param {DealReplay} deal
 * @param {number} index
 * @param {string[]} names
 */
export function choiceAt(deal, index, names) {
  const mark = deal.marks[index];
  const [who, what] = [mover(names[entryOf(deal.log[index]).seat], mark), adviceOf(deal, index)];
  return mark === "hint" ? `${who} chose to ${what}, after a hint.` : `${who} chose to ${what}.`;
}

/**
 * @param {Decision} decision
 * @param {string | undefined} upcard
 */
export function gradeOf(decision, upcard) {
  const { losses, best, loss } = decision;
  if (Object.keys(losses).length === 1) return "That was the only move.";
  if (decision.move === best) return "That was the best move.";
  const better = advice(best, upcard);
  if (isMistake(decision)) return `That cost ${loss.toFixed(1)} points. Better: ${better}.`;
  return `That was fine. Only slightly better: ${better}.`;
}

/** @param {Replay} game */
export const finalScores = ({ deals }) => deals[deals.length - 1].scores[1];

/**
 * @param {Replay} game
 * @param {string[]} names
 */
export function outcomeOf(game, names) {
  const { resigned, winner, is_tied } = game;
  const scores = finalScores(game);
  if (is_tied) return `The game was a tie, at ${scores[0]} each.`;
  if (winner === null) return "This game hasn't been played to its end.";
  if (game.is_forfeit) return `${names[winner]} was awarded the game.`;
  if (resigned !== null) return `${names[resigned]} resigned. ${names[winner]} won the game.`;
  return `${names[winner]} won the game, ${scores[winner]} to ${scores[1 - winner]}.`;
}
