// A deal's result and its sum, in words.

/** @import {Outcome} from "wire" */
import { label } from "../cards/names.js";

export const YOU = "You";
const LONGEST_NAME = 16;

/**
 * A name that leaves room for the rest of a sentence on a phone, and isn't taken for the reader.
 * @param {string} name
 */
export function shortened(name) {
  if (/^\P{L}*you\P{L}*$/iu.test(name.normalize("NFKC"))) name = `Player “${name}”`;
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 2).join("")}…` : name;
}

/**
 * Who made a move.
 * @param {string} name Whose seat it is.
 * @param {string} [mark]
 */
export function mover(name, mark) {
  if (mark !== "stand-in") return name;
  return name === YOU ? "Your stand-in" : `${name}'s stand-in`;
}

/**
 * @param {Outcome} result
 * @param {string[]} names By seat.
 * @param {string} [mark] Of the deal's last move.
 * @param {(card: string) => string} [name] How to say a card.
 * @returns {{title: string, text: string}}
 */
export function verdictOf(result, names, mark, name = label) {
  const { kind, knocker, winner, points, bonus, multiplier } = result;
  if (knocker === null || winner === null) {
    return { title: "Dead deal", text: "Nobody knocked in time, so nobody scores." };
  }
  const defender = 1 - knocker;
  const [knocked, left] = [knocker, defender].map((seat) => result.spreads[seat].deadwood);
  const laid = result.layoffs.flat().map(name).join(", ");
  const defence = `${names[defender]} ${laid ? `laid off ${laid} onto those melds, leaving` : "had"} ${left}.`;
  const gin = kind === "big_gin" ? "Big Gin" : "gin";
  const sum = {
    knock: `${left} − ${knocked}`,
    undercut: `${knocked} − ${left} + ${bonus} for the undercut`,
    gin: `${left} + ${bonus} for gin`,
    big_gin: `${left} + ${bonus} for Big Gin`,
    dead: "",
  }[kind];
  const total = multiplier > 1 ? `(${sum}) × ${multiplier} for the spade` : sum;
  const opening = `${mover(names[knocker], mark)} ${knocked ? `knocked on ${knocked}` : `went ${gin}`}.`;
  const cheer = { knock: "", undercut: "Undercut! ", gin: "Gin! ", big_gin: "Big Gin! ", dead: "" };
  const scorer = winner === knocker ? mover(names[winner], mark) : names[winner];
  return {
    title: `${cheer[kind]}${scorer} ${scorer === YOU ? "score" : "scores"} ${points}`,
    text: `${opening} ${defence}\n${total.replaceAll(/ ([−+×]) /g, "\u00a0$1\u00a0")}\u00a0=\u00a0${points}.`,
  };
}
