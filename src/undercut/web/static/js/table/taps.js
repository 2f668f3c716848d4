// Playing by tap or click.

/** @import {Board} from "../board/board.js" */
/** @import {Session} from "./session.js" */
import { can, isAtShowdown } from "./state.js";

/** @param {Event} event */
export const cardUnder = (event) =>
  (event.target instanceof HTMLElement && event.target.dataset.card) || undefined;

/**
 * @param {Session} session
 * @param {Board} board
 */
export function attachTaps(session, board) {
  board.hand.addEventListener("click", (event) => {
    const [card, { state }] = [cardUnder(event), session];
    if (!card || !state || isAtShowdown(state)) return;
    if (card !== state.selected || card === state.suggested) {
      session.update({ selected: card, suggested: undefined });
    } else if (state.preferences.quickDiscard && can(state, `discard ${card}`)) {
      session.play(`discard ${card}`);
    }
    // Enter and Space never put a card back, since the arrows have already picked it.
    else if (event.detail > 0) session.update({ selected: undefined });
  });
  board.stock.addEventListener("click", () => session.play("draw"));
  board.pile.addEventListener("click", () =>
    session.play(session.can("take") ? "take" : `discard ${session.state?.selected}`),
  );
  session.observe((state) => {
    const pileIsOpen = can(state, "take") || can(state, `discard ${state.selected}`);
    board.stock.setAttribute("aria-disabled", String(!can(state, "draw")));
    board.pile.setAttribute("aria-disabled", String(!pileIsOpen));
  });
}
