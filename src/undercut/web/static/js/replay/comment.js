// What is said about the move on the board, and "Try it again".

/** @import {Decision} from "wire" */
/** @import {Board} from "../board/board.js" */
/** @import {Viewer} from "./viewer.js" */
import { advice } from "../board/advice.js";
import { entryOf, publicCards } from "../board/log.js";
import { narrate } from "../board/narration.js";
import { find, make } from "../dom.js";

/** @type {Record<string, string>} */
const MARKS = { "stand-in": " (by the stand-in)", hint: " (after a hint)" };

/**
 * @param {Viewer} viewer
 * @param {Decision} decision
 * @param {string} move
 */
export function adviceAt({ game }, { deal, index }, move) {
  const { first_upcard, log } = game.deals[deal - 1];
  return advice(move, publicCards(first_upcard, log.slice(0, index)).pile.at(-1));
}

/**
 * @param {string} text
 * @param {() => void} act
 */
export function actionButton(text, act, style = "button on-felt") {
  const button = make("button", { class: style, type: "button" }, text);
  button.addEventListener("click", act);
  return button;
}

/**
 * @param {Viewer} viewer
 * @returns {{text: string, buttons?: HTMLElement[], tone?: string}}
 */
function aboutLastMove(viewer) {
  const { deal, move, seat, bothOpen, reviews } = viewer.state;
  if (!move) return { text: `Deal ${deal + 1}. Swipe, or use the arrows.` };
  const line = viewer.deal.log[move - 1];
  const entry = entryOf(line);
  const isVisible = entry.seat === seat || bothOpen;
  const seen = entry.verb === "draw" && !isVisible ? `${entry.seat} draw` : line;
  const isCutShort = !viewer.deal.result && move === viewer.deal.log.length;
  const ending = isCutShort ? " The game was resigned here." : "";
  const text = narrate(seen, viewer.names) + (MARKS[viewer.deal.marks[move - 1]] ?? "") + ending;
  const decision = reviews[deal]?.decisions[move - 1];
  if (!decision || !isVisible) return { text };
  if (!decision.reason) {
    return { text: `${text} ${decision.loss ? "A fair choice." : "Best."}`, tone: "good" };
  }
  const better = `Better: ${adviceAt(viewer, decision, decision.best)}.`;
  return {
    text: `${text} That gave up ${decision.loss.toFixed(1)}. ${better} ${decision.reason}`,
    buttons: [actionButton("Try it again", () => viewer.tryAgain(decision))],
    tone: "bad",
  };
}

/**
 * @param {Viewer} viewer
 * @param {Decision} decision
 * @returns {ReturnType<typeof aboutLastMove>}
 */
function aboutRetry(viewer, decision) {
  const { retry = {}, deal, move, reviews } = viewer.state;
  const { selected, tried } = retry;
  const offered = Object.keys(decision.losses).filter(
    (each) => !each.includes(" ") || each.endsWith(` ${selected}`),
  );
  const buttons = offered.map((each) =>
    actionButton(each[0].toUpperCase() + each.split(" ")[0].slice(1), () =>
      viewer.update({ retry: { selected, tried: each } }),
    ),
  );
  if (!tried) {
    const played = adviceAt(viewer, decision, decision.move);
    return { text: `In the game, the choice was to ${played}. Find a better move.`, buttons };
  }
  const loss = decision.losses[tried];
  if (loss >= (reviews[deal].noise ?? 0)) {
    const answer = actionButton("Show me", () => viewer.goTo(deal, move + 1));
    return {
      text: `That gives up ${loss.toFixed(1)}. Try another.`,
      buttons: [...buttons, answer],
      tone: "bad",
    };
  }
  const praise =
    tried === decision.best
      ? "Yes, that's best!"
      : `Good: about as strong as to ${adviceAt(viewer, decision, decision.best)}.`;
  return { text: `${praise} ${decision.reason}`, tone: "good" };
}

/**
 * @param {Viewer} viewer
 * @param {Board} board
 */
export function attachComment(viewer, board) {
  /** @param {string} move */
  const attempt = (move) => {
    if (viewer.state.retry && viewer.decision?.losses[move] !== undefined)
      viewer.update({ retry: { tried: move } });
  };
  board.stock.addEventListener("click", () => attempt("draw"));
  board.pile.addEventListener("click", () => attempt("take"));
  board.hand.addEventListener("click", ({ target }) => {
    if (viewer.state.retry && target instanceof HTMLElement)
      viewer.update({ retry: { selected: target.dataset.card } });
  });
  viewer.observe(({ retry }) => {
    const { decision } = viewer;
    const {
      text,
      buttons = [],
      tone = "",
    } = retry && decision ? aboutRetry(viewer, decision) : aboutLastMove(viewer);
    const comment = find("#comment");
    const hadFocus = find("#choices").contains(document.activeElement);
    comment.textContent = text;
    comment.dataset.tone = tone;
    find("#choices").replaceChildren(...buttons);
    if (hadFocus) (buttons[0] ?? comment).focus({ preventScroll: true });
  });
}
