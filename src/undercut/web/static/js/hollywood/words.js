// Hollywood's three games, in words. Pure.

/** @import {HollywoodFacts, SheetLine} from "wire" */
import { YOU } from "../board/verdict.js";

/** @param {number[]} games From 0. */
function listed(games) {
  const [first, second] = games.map((game) => game + 1);
  return ["", `game ${first}`, `games ${first} and ${second}`, "all three games"][games.length];
}

/**
 * Where a deal's points went, and which games that won.
 * @param {SheetLine[]} sheet
 * @param {HollywoodFacts} facts
 * @param {string[]} names By seat.
 * @param {number} deal From 1.
 */
export function aboutEntry(sheet, { column_winners }, names, deal) {
  const [last, ...later] = dealsIn(sheet).slice(deal - 1);
  /** @param {number} game */
  const isClosed = (game) =>
    column_winners[game] !== null && !later.some(({ games }) => games?.includes(game));
  if (!last?.games || last.seat === null) return "";
  const entered = `That counts in ${listed(last.games)}.`;
  const won = listed(last.games.filter(isClosed));
  if (!won) return entered;
  const name = names[last.seat];
  return `${entered} ${name === YOU ? `You win ${won}.` : `${name} wins ${won}.`}`;
}

/**
 * @param {number[]} games
 * @param {string} name
 */
export function aboutNextWin(games, name) {
  if (!games.length) return "";
  return name === YOU
    ? `Your next win counts in ${listed(games)}.`
    : `${name}'s next win counts in ${listed(games)}.`;
}

/** @param {SheetLine[]} sheet */
export const dealsIn = (sheet) =>
  sheet.filter(({ kind }) => !["shutout", "match", "deals"].includes(kind));
