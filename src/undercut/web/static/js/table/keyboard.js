// Playing by keyboard.

/** @import {Board} from "../board/board.js" */
/** @import {Session} from "./session.js" */
import { isDialogOpen } from "../dialogs.js";
import { find } from "../dom.js";
import { preferences } from "../preferences.js";
import { handInOrder, moveCard } from "./order.js";
import { cardUnder } from "./taps.js";

/**
 * @param {Session} session
 * @param {Board} board
 */
export function attachKeyboard(session, board) {
  /** @type {Record<string, () => unknown>} */
  const letters = {
    d: () => session.play("draw"),
    t: () => session.play("take"),
    p: () => session.play("pass"),
    x: () => session.play(`discard ${session.state?.selected}`),
    k: () => session.play(session.can("knock") ? "knock" : `knock ${session.state?.selected}`),
    n: () => session.state?.view.result && session.proceed(),
    s: () => find("#sort").click(),
  };

  /** @param {KeyboardEvent} event */
  function moveThroughHand(event) {
    const cards = [...board.hand.children].map((card) => card.getAttribute("data-card") ?? "");
    const current = session.state?.selected ?? cardUnder(event);
    const index = cards.indexOf(current ?? "");
    const steps = { ArrowLeft: Math.max(index, 0) - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    const wanted = /** @type {Record<string, number>} */ (steps)[event.key];
    if (wanted === undefined || !cards.length) return;
    event.preventDefault();
    const position = (wanted + cards.length) % cards.length;
    const inPlay = !session.state?.view.result;
    if (event.shiftKey && current && inPlay) moveCard(session, current, position);
    const card = inPlay ? handInOrder(session)[position] : cards[position];
    board.element(card)?.focus();
    if (inPlay) session.update({ selected: card });
  }

  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement;
    if (isTyping || isDialogOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") session.update({ selected: undefined });
    else if (event.key.length > 1) moveThroughHand(event);
    else if (preferences().shortcuts && !event.repeat) letters[event.key.toLowerCase()]?.();
  });
}
