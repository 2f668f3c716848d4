// Keeps the focus on whatever is needed next, for keyboards and screen readers.

/** @import {Board} from "../board/board.js" */
/** @import {Session} from "./session.js" */
import { isDialogOpen } from "../dialogs.js";
import { find } from "../dom.js";
import { justDrawn } from "./scene.js";

/**
 * @param {Session} session
 * @param {Board} board
 */
export function attachFocus(session, board) {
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

  session.observe(({ view, selected }, before) => {
    const focused = document.activeElement;
    // The hand is one stop for the Tab key, and the arrows move within it.
    const cards = [...board.hand.querySelectorAll("button")];
    const entry =
      board.element(selected ?? justDrawn(view) ?? "") ??
      cards.find((c) => c === focused) ??
      cards[0];
    for (const card of cards) card.tabIndex = card === entry ? 0 : -1;

    if (!hasStarted || isDialogOpen() || view.step === before?.view.step) return;
    const isLost = !(focused instanceof HTMLElement) || focused === document.body || focused.hidden;
    const hasDrawn = Boolean(justDrawn(view));
    if (!isLost && !hasDrawn && !view.result) return;
    const next = view.result ? find("#primary") : hasDrawn ? entry : board.stock;
    const options = { preventScroll: true, focusVisible: byKeyboard };
    next?.focus(options);
  });
}
