// Keeps the focus on whatever is needed next, for keyboards and screen readers.

/** @import {Board} from "../board/board.js" */
/** @import {State} from "./state.js" */
import { isDialogOpen } from "../dialogs.js";
import { find } from "../dom.js";
import { justDrawn } from "./scene.js";
import { isAtShowdown } from "./state.js";

/**
 * @param {Board} board
 * @returns {(state: State, before: State | undefined) => void} To call once the board is drawn.
 */
export function focusKeeper(board) {
  let hasStarted = false;
  let byKeyboard = false;
  addEventListener("focusin", () => {
    hasStarted = true;
  });
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(type, () => {
      byKeyboard = type === "keydown";
    });
  }

  return (state, before) => {
    const { view, selected, lookingAt } = state;
    const focused = document.activeElement;
    // The hand is one stop for the Tab key, and the arrows move within it.
    const cards = [...board.hand.querySelectorAll("button")];
    const wanted = board.element(selected ?? justDrawn(view) ?? "");
    const entry = cards.find((c) => c === wanted) ?? cards.find((c) => c === focused) ?? cards[0];
    for (const card of cards) card.tabIndex = card === entry ? 0 : -1;

    const hasMovedOn = view.step !== before?.view.step || lookingAt !== before.lookingAt;
    if (!hasStarted || isDialogOpen() || !hasMovedOn) return;
    const isLost = !(focused instanceof HTMLElement) || focused === document.body || focused.hidden;
    const [hasDrawn, isOver] = [Boolean(justDrawn(view)), isAtShowdown(state)];
    if (!isLost && !hasDrawn && !isOver) return;
    const next = isOver ? find("#primary") : hasDrawn ? entry : board.stock;
    const options = { preventScroll: true, focusVisible: byKeyboard };
    next?.focus(options);
  };
}
