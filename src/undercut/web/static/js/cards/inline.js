// Card labels in a sentence, set so that they stand out and never break.

import { make } from "../dom.js";
import { label, SUITS } from "./names.js";

/**
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export const withCards = (text) =>
  text.split(/((?:10|[2-9AJQK])[♣♦♥♠])\ufe0e?/).map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = SUITS["♣♦♥♠".indexOf(part.slice(-1))];
    const card = part.slice(0, -1).replace("10", "T") + suit;
    return make("b", { class: `inline-card suit-${suit}` }, label(card));
  });
