// A move as advice.

import { label } from "../cards/names.js";

/**
 * @param {string} move
 * @param {string | undefined | null} upcard
 */
export function advice(move, upcard) {
  const [verb, card] = move.split(" ");
  /** @type {Record<string, string>} */
  const words = {
    draw: "draw from the stock",
    take: `take the ${upcard ? label(upcard) : "upcard"}`,
    pass: "pass",
    discard: `discard the ${card && label(card)}`,
    knock: card ? `knock with the ${label(card)}` : "go Big Gin",
  };
  return words[verb];
}
