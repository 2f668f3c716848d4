// Playing by keyboard.

/** @import {Board} from "../board/board.js" */
/** @import {Session} from "./session.js" */
/** @import {State} from "./state.js" */
import { cardsOf } from "../board/rows.js";
import { UNKNOWN } from "../board/scene.js";
import { isDialogOpen } from "../dialogs.js";
import { lookOn } from "./absence.js";
import { moveCard, sortAgain } from "./order.js";
import { justDrawn, sceneOf } from "./scene.js";
import { isAtShowdown, pastShowdown } from "./state.js";
import { cardUnder } from "./taps.js";

/**
 * @param {Session} session
 * @param {Board} board
 */
export function attachKeyboard(session, board) {
  /** X can come before the server has said which card was drawn. */
  let throwsOnArrival = false;

  /**
   * With nothing picked, the card just drawn is meant. Picking it lets the prompt say why not.
   * @param {State} state
   */
  function discard({ view, selected, pending, line }) {
    throwsOnArrival = line === "online" && ["draw", "take"].includes(pending?.move ?? "");
    const card = selected ?? justDrawn(view);
    if (pending || !card || view.result) return;
    session.update({ selected: card });
    session.play(`discard ${card}`);
  }
  session.observe((state) => {
    if (throwsOnArrival) discard(state);
  });

  /** @type {Record<string, (state: State) => unknown>} */
  const letters = {
    d: () => session.play("draw"),
    t: () => session.play("take"),
    p: () => session.play("pass"),
    x: discard,
    k: ({ selected }) => session.play(session.can("knock") ? "knock" : `knock ${selected}`),
    n: (state) => (pastShowdown(state) ? lookOn(session) : state.view.result && session.proceed()),
    s: () => sortAgain(session),
  };

  /**
   * @param {KeyboardEvent} event
   * @param {State} state
   */
  function moveThroughHand(event, state) {
    const cards = cardsOf(sceneOf(state).mine).filter((card) => card !== UNKNOWN);
    const current = state.selected ?? cardUnder(event);
    const index = cards.indexOf(current ?? "");
    const steps = { ArrowLeft: Math.max(index, 0) - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    const wanted = /** @type {Record<string, number>} */ (steps)[event.key];
    if (wanted === undefined || !cards.length) return;
    event.preventDefault();
    const position = (wanted + cards.length) % cards.length;
    const inPlay = !isAtShowdown(state);
    const carried = event.shiftKey && inPlay ? current : undefined;
    if (carried) moveCard(session, carried, position);
    const card = carried ?? cards[position];
    board.element(card)?.focus();
    if (inPlay) session.update({ selected: card });
  }

  addEventListener("keydown", (event) => {
    const { state } = session;
    const isTyping = event.target instanceof HTMLInputElement;
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    if (!state || isTyping || isCommand || isDialogOpen()) return;
    if (event.key === "Escape") session.update({ selected: undefined });
    else if (event.key.length > 1) moveThroughHand(event, state);
    else if (state.preferences.shortcuts && !event.repeat)
      letters[event.key.toLowerCase()]?.(state);
  });
}
