// Cards as people read and hear them.

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";

/** @type {Record<string, string>} */
const RANK_WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_WORDS = ["clubs", "diamonds", "hearts", "spades"];

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]);

/** @param {string} card */
export const suitOf = (card) => SUITS.indexOf(card[1]);

/**
 * "10♥", with the selector that keeps a phone from drawing an emoji.
 * @param {string} card
 */
export const label = (card) => `${card[0].replace("T", "10")}${"♣♦♥♠"[suitOf(card)]}\ufe0e`;

/** @param {string} card */
export const spoken = (card) => `${RANK_WORDS[card[0]] ?? card[0]} of ${SUIT_WORDS[suitOf(card)]}`;

/** @type {(a: string, b: string) => number} */
export const byRank = (a, b) => rankOf(a) - rankOf(b) || suitOf(a) - suitOf(b);

/**
 * Suits alternate in colour: clubs, diamonds, spades, hearts.
 * @type {(a: string, b: string) => number}
 */
export const bySuit = (a, b) => "CDSH".indexOf(a[1]) - "CDSH".indexOf(b[1]) || byRank(a, b);
