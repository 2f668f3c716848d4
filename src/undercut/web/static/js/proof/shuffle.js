// The browser's own copy of the shuffle that docs/fairness.md specifies.

import { RANKS, SUITS } from "../cards/names.js";
import { hex } from "../hex.js";
import { sha256 } from "./sha256.js";

/** @param {string} secret */
export const commitmentTo = (secret) => hex(sha256(secret));

/**
 * @param {string} secret
 * @param {string[]} entropy By seat.
 */
export function shuffledDeck(secret, entropy) {
  /** @type {number[]} */
  const stream = [];
  let block = 0;
  const nextByte = () => {
    if (!stream.length) stream.push(...sha256(`${secret}:${entropy[0]}:${entropy[1]}:${block++}`));
    return stream.shift() ?? 0;
  };
  const deck = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  for (let last = deck.length - 1; last > 0; last--) {
    const choices = last + 1;
    let byte = nextByte();
    while (byte >= 256 - (256 % choices)) byte = nextByte();
    const other = byte % choices;
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  return deck;
}
