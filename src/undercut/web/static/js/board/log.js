// What a deal's log says about where the cards are.

/** @typedef {{seat: number, verb: string, card: string | undefined}} Entry */

/**
 * @param {string} line Such as "1 take 7H".
 * @returns {Entry}
 */
export function entryOf(line) {
  const [seat, verb, card] = line.split(" ");
  return { seat: Number(seat), verb, card };
}

/**
 * The discard pile, bottom first, and the cards that each seat took from it and still holds.
 * @param {string | null} firstUpcard
 * @param {string[]} log
 */
export function publicCards(firstUpcard, log) {
  const pile = firstUpcard ? [firstUpcard] : [];
  /** @type {string[][]} */
  const taken = [[], []];
  for (const { seat, verb, card } of log.map(entryOf)) {
    if (!card || verb === "draw") continue;
    if (verb === "take") {
      pile.pop();
      taken[seat].push(card);
    } else {
      pile.push(card);
      taken[seat] = taken[seat].filter((held) => held !== card);
    }
  }
  return { pile, taken };
}
