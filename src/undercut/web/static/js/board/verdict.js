// A deal's result and its sum, in words.

/** @import {Outcome} from "wire" */
import { label } from "../cards/names.js";

export const YOU = "You";
const LONGEST_NAME = 16;

/**
 * A name that leaves room for the rest of a sentence on a phone.
 * @param {string} name
 */
export function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 2).join("")}…` : name;
}

/**
 * @param {Outcome} result
 * @param {string[]} names By seat.
 * @param {(card: string) => string} [name] How to say a card.
 * @returns {{title: string, text: string}}
 */
export function verdictOf(result, names, name = label) {
  const { kind, knocker, winner, points, bonus, multiplier } = result;
  if (knocker === null || winner === null) {
    return { title: "Dead deal", text: "Nobody knocked in time. No score: the cards are redealt." };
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
  const opening = `${names[knocker]} ${knocked ? `knocked on ${knocked}` : `went ${gin}`}.`;
  const cheer = { knock: "", undercut: "Undercut! ", gin: "Gin! ", big_gin: "Big Gin! ", dead: "" };
  return {
    title: `${cheer[kind]}${names[winner]} ${names[winner] === YOU ? "score" : "scores"} ${points}`,
    text: `${opening} ${defence}\n${total.replaceAll(/ ([−+×]) /g, "\u00a0$1\u00a0")}\u00a0=\u00a0${points}.`,
  };
}
