// A game in words, for someone who isn't playing. Pure.

/** @import {Occupant, WatchedView} from "wire" */
import { narrate } from "../board/narration.js";
import { shortened } from "../board/verdict.js";
import { levelTitle, ratingAndTag } from "../table/names.js";

/**
 * By seat, and never the same twice.
 * @param {WatchedView} view
 * @param {Record<string, string>} botNames
 */
export function namesIn({ seats }, botNames) {
  const names = seats.map(({ name, level }) =>
    level ? `${botNames[level]} the bot` : shortened(name || "Empty seat"),
  );
  if (names[0].toLowerCase() !== names[1].toLowerCase()) return names;
  return names.map((name, seat) => `${name} #${seats[seat].tag || seat + 1}`);
}

/**
 * @param {Occupant} occupant
 * @param {boolean} isOver
 */
export function roleOf(occupant, isOver) {
  const { name, level, covered, connected, rating } = occupant;
  if (level) return levelTitle(level);
  if (covered && !isOver) return "Stand-in bot";
  if (name && !connected && !isOver) return "Away";
  return rating ? ratingAndTag(occupant) : "";
}

/**
 * @param {WatchedView} view
 * @param {string[]} names
 */
export function commentary(view, names) {
  const { phase, log, marks, turn } = view;
  if (phase === "over") return aboutEnding(view, names);
  if (phase === "waiting") return "The game starts when both players are here.";
  if (view.paused) return "The game is paused.";
  if (turn === null) return "Waiting for the next deal…";
  return log.length
    ? narrate(log[log.length - 1], names, marks.at(-1))
    : `${names[turn]} goes first.`;
}

/**
 * @param {WatchedView} view
 * @param {string[]} names
 */
function aboutEnding({ ending, winner, abandoned, deal, rated, columns }, names) {
  if (ending === "score" && winner === null) return "The game is a tie.";
  if (winner === null)
    return deal && !rated ? "This game was ended with no winner." : "This game was called off.";
  const [won, lost] = [names[winner], names[1 - winner]];
  if (ending === "resigned") return `${lost} resigned. ${won} wins the game.`;
  if (ending === "score" && columns) return `${won} wins the match.`;
  if (ending === "forfeit" && abandoned === null) return `The organiser gave this game to ${won}.`;
  return ending === "forfeit"
    ? `${lost} forfeited. ${won} wins the game.`
    : `${won} wins the game.`;
}

/** @param {WatchedView} view */
export function aboutAudience({ watchers, phase, target, deal }) {
  if (phase === "over") return "";
  const who = watchers > 1 ? `${watchers.toLocaleString()} watching` : "You are watching";
  return [deal && `Deal ${deal}`, target && `To ${target}`, who].filter(Boolean).join(" · ");
}
