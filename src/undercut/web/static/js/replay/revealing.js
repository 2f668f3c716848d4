// Brings the board and its comment into view when the page opens, and after a jump.

/** @import {Board} from "../board/board.js" */
/** @import {Viewer} from "./viewer.js" */
import { find } from "../dom.js";
import { focusPanel } from "./panel.js";

const MARGIN = 6;

/**
 * On a small phone, a long reason may push off the screen all that is above the piles.
 * @param {Board} board
 */
function reveal(board) {
  scrollTo(0, 0);
  const cutOff = find("#comment").getBoundingClientRect().bottom + MARGIN - innerHeight;
  const spare = board.pile.getBoundingClientRect().top - MARGIN;
  scrollTo(0, Math.max(0, Math.min(cutOff, spare)));
}

/**
 * @param {Viewer} viewer
 * @param {Board} board
 */
export function attachRevealing(viewer, board) {
  let [hasActed, shown] = [false, viewer.decision];
  for (const type of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(type, () => {
      hasActed = true;
    });
  }
  viewer.observeOnly(["game"], () => {
    hasActed = false;
  });
  viewer.observe((state, before) => {
    const hasJumped = state.jumps !== before.jumps;
    const hasOpened = !hasActed && !state.tried && viewer.decision !== shown;
    shown = viewer.decision;
    if (hasJumped || hasOpened) reveal(board);
    if (hasJumped) focusPanel();
    // A wide screen keeps the board in view while the panel scrolls, and the bot's answer is on top.
    const hasNews = state.retry && state.retry !== before.retry;
    if (hasNews && find("#comment").getBoundingClientRect().top < 0) scrollTo(0, 0);
  });
}
