// How a try went, and why.

/** @import {OwnMove, PuzzleAnswer} from "wire" */
import { advice } from "../board/advice.js";
import { withCards } from "../cards/inline.js";
import { optionBars } from "../coach/options.js";
import { find, make } from "../dom.js";

const HOUR = 3600;
const DAY = 24 * HOUR;

/** @param {string} text */
const paragraph = (text) => (text ? make("p", {}, ...withCards(text)) : "");

/**
 * @param {PuzzleAnswer} answer
 * @param {string | undefined} upcard
 */
function verdictOn({ is_right, decision }, upcard) {
  const best = advice(decision.best, upcard);
  if (!is_right) return `Not this time. The best move is to ${best}.`;
  return decision.move === decision.best
    ? `Right! The best move is to ${best}.`
    : `Right! Your move is about as good as the best, which is to ${best}.`;
}

/** @param {number} seconds */
function comesBack(seconds) {
  if (seconds > 1.5 * DAY) return `This puzzle comes back in ${Math.round(seconds / DAY)} days.`;
  return seconds > HOUR
    ? "This puzzle comes back soon."
    : "This puzzle comes back within the hour.";
}

/** @param {OwnMove} own */
function fromOwnGame({ table, deal, index, returns_in }) {
  const href = `/t/${table}/replay?deal=${deal}&move=${index}`;
  return [
    paragraph(comesBack(returns_in)),
    make("a", { class: "button", href }, "See it in the replay"),
  ];
}

/** @param {PuzzleAnswer} answer */
function kindOf({ theme, level }) {
  const name = find(`#theme [value="${theme}"]`).textContent;
  return make("p", {}, `Theme: ${name}. This was a level ${level} puzzle.`);
}

/**
 * @param {PuzzleAnswer} answer
 * @param {string} sent The move just tried.
 * @param {string | undefined} upcard
 */
export function showAnswer(answer, sent, upcard) {
  const { decision, is_right, point, own } = answer;
  const verdict = find("#verdict");
  verdict.replaceChildren(...withCards(verdictOn(answer, upcard)));
  verdict.classList.toggle("right", is_right);
  const first = `You had already answered this one. Your first try, to ${advice(decision.move, upcard)}, is the one that counts.`;
  const price = `Your move gives up about ${Math.round(decision.loss)} points.`;
  find("#why").replaceChildren(
    paragraph(decision.move === sent ? "" : first),
    paragraph(own ? `In your game, you chose to ${advice(own.played, upcard)}.` : ""),
    paragraph(is_right ? decision.reason : `${price} ${decision.reason}`),
  );
  find("#more").replaceChildren(
    ...(own ? fromOwnGame(own) : [kindOf(answer)]),
    point && make("h3", {}, own ? "The move in your game" : "Another tempting move"),
    paragraph(point),
    optionBars(decision, upcard, "Your move"),
  );
  find("#answer").hidden = false;
  verdict.focus({ preventScroll: true });
  find("#outcome").scrollIntoView({ block: "nearest" });
}
