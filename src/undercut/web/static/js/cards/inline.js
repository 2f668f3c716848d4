// Card labels in a sentence, set so that they stand out and never break.

import { make } from "../dom.js";
import { SUITS } from "./names.js";

/**
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export const withCards = (text) =>
  text.split(/((?:10|[2-9AJQK])[♣♦♥♠]\ufe0e?)/).map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = SUITS[[..."♣♦♥♠"].findIndex((symbol) => part.includes(symbol))];
    return make("b", { class: `inline-card suit-${suit}` }, part);
  });
