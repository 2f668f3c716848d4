// The score sheet, as a table.

/** @import {SheetLine} from "wire" */
import { make } from "../dom.js";

const RESULTS = {
  knock: "Knock",
  gin: "Gin",
  big_gin: "Big Gin",
  undercut: "Undercut",
  dead: "Dead deal",
};
const BONUSES = {
  shutout: "Shutout: points doubled",
  match: "Match bonus",
  deals: "Deals won",
};
export const LINES = { ...RESULTS, ...BONUSES };

/**
 * @param {{sheet: SheetLine[], scores: number[], dealBonus: number}} game
 * @param {string[]} names By seat.
 * @param {number} first The seat in the first column.
 */
export function sheetTable({ sheet, scores, dealBonus }, names, first) {
  const sides = [first, 1 - first];
  /** @type {(heading: string, cell: (seat: number) => number | string) => HTMLElement} */
  const row = (heading, cell) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, heading),
      ...sides.map((seat) => make("td", {}, String(cell(seat)))),
    );
  const lines = sheet.map(({ kind, seat, points }, index) => {
    const name = LINES[kind];
    const sum = kind === "deals" ? `: ${points / dealBonus} × ${dealBonus}` : "";
    const heading = kind in BONUSES ? name + sum : `${index + 1}. ${name}`;
    return row(heading, (side) => (side === seat ? points : ""));
  });
  const headings = ["Deal", ...sides.map((seat) => names[seat])];
  const head = make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)));
  const total = row("Total", (seat) => scores[seat]);
  return make(
    "table",
    { class: "sheet" },
    make("thead", {}, head),
    make("tbody", {}, ...lines),
    make("tfoot", {}, total),
  );
}
