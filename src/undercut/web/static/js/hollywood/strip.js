// The three games' scores, always in sight.

/** @import {HollywoodFacts} from "wire" */
import { YOU } from "../board/verdict.js";
import { find, make } from "../dom.js";

/**
 * @param {HollywoodFacts} facts
 * @param {string[]} names By seat.
 * @param {number} first The seat whose points come first.
 */
export function showStrip({ columns, column_winners }, names, first) {
  const cells = columns.map((points, game) => {
    const winner = column_winners[game];
    const name = winner === null ? "" : names[winner];
    const ours = name === YOU ? `Game ${game + 1} won` : `Game ${game + 1} lost`;
    const closed = names.includes(YOU) ? ours : `${game + 1}: ${name} won`;
    return make(
      "span",
      { class: name ? "closed" : "" },
      make("small", {}, name ? closed : `Game ${game + 1}`),
      ` ${points[first]}–${points[1 - first]} `,
    );
  });
  find("#three-games").replaceChildren(...cells);
}
