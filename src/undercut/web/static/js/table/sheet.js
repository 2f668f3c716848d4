// The score sheet, and this deal's moves.

/** @import {Session} from "./session.js" */
/** @import {State} from "./state.js" */
import { narrate } from "../board/narration.js";
import { find, findDialog, make } from "../dom.js";
import { namesIn } from "./names.js";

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

/** @param {State} state */
export function scoreSheet(state) {
  const { view } = state;
  const sides = [view.seat, 1 - view.seat];
  /** @type {(heading: string, cells: string[]) => HTMLElement} */
  const row = (heading, cells) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, heading),
      ...cells.map((text) => make("td", {}, text)),
    );
  const lines = view.sheet.map(({ kind, seat, points }, index) => {
    const name = { ...RESULTS, ...BONUSES }[kind];
    const cells = sides.map((side) => (side === seat ? String(points) : ""));
    const each = view.settings.deal_bonus;
    const sum = kind === "deals" ? `: ${points / each} × ${each}` : "";
    return row(kind in BONUSES ? name + sum : `${index + 1}. ${name}`, cells);
  });
  const headings = ["Deal", ...sides.map((seat) => namesIn(state)[seat])];
  return make(
    "table",
    { class: "sheet" },
    make(
      "thead",
      {},
      make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text))),
    ),
    make("tbody", {}, ...lines),
    make(
      "tfoot",
      {},
      row(
        "Total",
        sides.map((seat) => String(view.scores[seat])),
      ),
    ),
  );
}

/**
 * Keeps a dialog's contents current for as long as it is open.
 * @param {Session} session
 * @param {HTMLDialogElement} dialog
 * @param {(state: State) => void} fill
 */
export function fillWhileOpen(session, dialog, fill) {
  dialog.addEventListener("opening", () => session.state && fill(session.state));
  session.observe((state, before) => dialog.open && state.view !== before?.view && fill(state));
}

/** @param {Session} session */
export function attachSheet(session) {
  fillWhileOpen(session, findDialog("#sheet"), (state) => {
    const { deal, log, marks } = state.view;
    find("#sheet-lines").replaceChildren(scoreSheet(state));
    const moves = log.map((line, index) => {
      const [text, mark] = [narrate(line, namesIn(state), marks[index]), marks[index]];
      return make("li", { "data-mark": mark }, mark === "hint" ? `${text} (After a hint.)` : text);
    });
    document.querySelector("#moves")?.replaceChildren(...moves);
    // By number, since a missed showdown may be on screen.
    document
      .querySelector("#moves-title")
      ?.replaceChildren(deal ? `Moves in deal ${deal}` : "Moves");
  });
}
