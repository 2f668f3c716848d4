// A move in words.

import { label } from "../cards/names.js";
import { entryOf } from "./log.js";
import { mover } from "./verdict.js";

/**
 * @param {string} line From a deal's log.
 * @param {string[]} names By seat.
 * @param {string} [mark]
 * @param {(card: string) => string} [name] How to say a card.
 */
export function narrate(line, names, mark, name = label) {
  const { seat, verb, card } = entryOf(line);
  const the = card ? `the ${name(card)}` : "";
  /** @type {Record<string, string>} */
  const deeds = {
    draw: `drew ${the || "from the stock"}`,
    take: `took ${the}`,
    pass: "passed",
    discard: `discarded ${the}`,
    knock: card ? `knocked with ${the}` : "went Big Gin",
  };
  return `${mover(names[seat], mark)} ${deeds[verb]}.`;
}
