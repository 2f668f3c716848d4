// Playing by tap or click.

/** @import {Board} from "../board/board.js" */
/** @import {Session} from "./session.js" */

/** @param {Event} event */
export const cardUnder = (event) =>
  (event.target instanceof HTMLElement && event.target.dataset.card) || undefined;

/**
 * @param {Session} session
 * @param {Board} board
 */
export function attachTaps(session, board) {
  board.hand.addEventListener("click", (event) => {
    const card = cardUnder(event);
    if (!card || session.state?.view.result) return;
    // Enter and Space never put a card back, since the arrows have already picked it.
    const putsBack = card === session.state?.selected && event.detail > 0;
    session.update({ selected: putsBack ? undefined : card });
  });
  board.stock.addEventListener("click", () => session.play("draw"));
  board.pile.addEventListener("click", () =>
    session.play(session.can("take") ? "take" : `discard ${session.state?.selected}`),
  );
  session.observe(({ selected }) => {
    const pileIsOpen = session.can("take") || session.can(`discard ${selected}`);
    board.stock.setAttribute("aria-disabled", String(!session.can("draw")));
    board.pile.setAttribute("aria-disabled", String(!pileIsOpen));
  });
}
