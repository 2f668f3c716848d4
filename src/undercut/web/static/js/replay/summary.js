// The review of the seat at the bottom: its costliest decisions, its deals, and luck against play.

/** @import {Decision} from "wire" */
/** @import {Viewer} from "./viewer.js" */
import { advice } from "../board/advice.js";
import { drawChart } from "../chart.js";
import { find, make, showText } from "../dom.js";
import {
  decisionsOf,
  givenUp,
  isMistake,
  isOwn,
  luckAndPlay,
  mistakesOf,
  ownDecisions,
} from "./grades.js";
import { paragraph } from "./panel.js";
import { placeOf } from "./viewer.js";
import { choiceAt, outcomeOf, signed, turnOf, upcardAt } from "./words.js";

const END = Number.POSITIVE_INFINITY;
const KEY =
  "The solid line is the score that could be expected. The dashed line is where it would have been with none of the player's own points given up.";

/**
 * @param {string} text
 * @param {() => void} act
 */
function actionButton(text, act, style = "button") {
  const button = make("button", { class: style, type: "button" }, text);
  button.addEventListener("click", act);
  return button;
}

/** @param {Viewer} viewer */
function costliest(viewer) {
  const { reviews, seat, source } = viewer.state;
  /** @param {Decision} decision */
  const item = (decision) => {
    const { index, best, loss } = decision;
    const [deal, place] = [viewer.game.deals[decision.deal - 1], placeOf(decision)];
    const where = make("b", {}, `Deal ${decision.deal}, turn ${turnOf(deal, index)}`);
    const better = advice(best, upcardAt(deal, index));
    const buttons = [actionButton("Show me", () => viewer.jumpTo(place))];
    if (source.allowsRetries)
      buttons.push(actionButton("Try it again", () => viewer.jumpTo({ ...place, tried: [] })));
    return make(
      "li",
      {},
      make("p", { class: "where" }, where, " ", make("b", { class: "loss" }, signed(-loss))),
      paragraph(`${choiceAt(deal, index, viewer.names)} Better: ${better}.`),
      make("div", { class: "row" }, ...buttons),
    );
  };
  const mistakes = mistakesOf(reviews, seat).slice(0, 3);
  if (mistakes.length) return mistakes.map(item);
  return [make("li", {}, viewer.isReviewed ? "No clear mistakes." : "None so far.")];
}

/**
 * @param {Viewer} viewer
 * @param {number} index
 */
function pointsIn({ game, state }, index) {
  const { result } = game.deals[index];
  return result ? result.points * (result.winner === state.seat ? 1 : -1) : undefined;
}

/** @param {Viewer} viewer */
function dealRows(viewer) {
  const { reviews, seat } = viewer.state;
  return reviews.map((review, deal) => {
    const points = pointsIn(viewer, deal);
    const open = actionButton(`Deal ${deal + 1}`, () => viewer.jumpTo({ deal, move: 0 }), "link");
    const cells = [
      points === undefined ? "Resigned" : signed(points, 0),
      ownDecisions([review], seat).length ? review.given_up[seat].toFixed(1) : "No moves",
    ];
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, open),
      ...cells.map((text) => make("td", {}, text)),
    );
  });
}

/** @param {Viewer} viewer */
function chartAndSum(viewer) {
  const { deal, move, seat, reviews } = viewer.state;
  if (!reviews[deal]) return [make("p", {}, "This deal has yet to be reviewed.")];
  const decisions = decisionsOf(reviews[deal], seat);
  if (!decisions.length) return [make("p", {}, "There are no moves to chart.")];
  const result = pointsIn(viewer, deal);
  const { actual, flawless, dealt, luck, own, standIn, end } = luckAndPlay(decisions, result);
  const latest = decisions.findLastIndex(({ index }) => index <= move);
  const chart = drawChart({
    title: `Expected points through deal ${deal + 1}`,
    lines: [
      { style: "ideal", values: flawless },
      { style: "actual", values: actual },
    ],
    flagged: decisions.flatMap((each, point) => (isMistake(each) && isOwn(each) ? [point] : [])),
    current: viewer.entry ? Math.max(0, latest) : actual.length - 1,
    ends: ["First move", result === undefined ? "Last move" : "Result"],
    pick: (point) => viewer.jumpTo({ move: decisions[point]?.index ?? END }),
  });
  const parts = [
    `The cards dealt: ${signed(dealt)}.`,
    `Draws and the rival's play: ${signed(luck)}.`,
    decisions.some(isOwn) ? `Own play: ${signed(own)}.` : "",
    decisions.every(isOwn) ? "" : `The stand-in's play: ${signed(standIn)}.`,
    `In all: ${signed(end)}.`,
  ];
  return [chart, make("p", {}, parts.filter(Boolean).join(" ")), make("small", {}, KEY)];
}

/** @param {Viewer} viewer */
function headline({ game, names, isReviewed, state: { reviews, seat, stopped } }) {
  if (stopped) return "The review stopped.";
  if (!isReviewed) return `Reviewing deal ${reviews.length + 1} of ${game.deals.length}…`;
  const [name, { moves, total, aDeal }] = [names[seat], givenUp(game, reviews, seat)];
  if (aDeal !== undefined) return `${name} gave up ${aDeal.toFixed(1)} points a deal.`;
  if (!moves) return `${name} made no moves to grade.`;
  return moves === 1
    ? `${name} gave up ${total.toFixed(1)} points in one move.`
    : `${name} gave up ${total.toFixed(1)} points in ${moves} moves.`;
}

/** @param {Decision[]} decisions */
function aboutHints(decisions) {
  const hinted = decisions.filter(({ mark }) => mark === "hint").length;
  if (hinted < 2) return hinted ? "That includes one move that came after a hint." : "";
  return `That includes hints: ${hinted} of the ${decisions.length} moves came after one.`;
}

/** @param {Viewer} viewer */
export function attachSummary(viewer) {
  find("#see-sheet").addEventListener("click", () =>
    viewer.jumpTo({ deal: viewer.game.deals.length - 1, move: END }),
  );
  viewer.observe(({ deal }) => {
    find("#chart-title").textContent = `Luck and play in deal ${deal + 1}`;
    find("#chart").replaceChildren(...chartAndSum(viewer));
  });
  viewer.observeOnly(["game", "seat", "reviews", "stopped"], ({ game, seat, reviews, stopped }) => {
    Object.assign(find("#reviewing"), {
      max: game.deals.length,
      value: reviews.length,
      hidden: Boolean(stopped) || viewer.isReviewed,
    });
    find("#headline").textContent = headline(viewer);
    showText(find("#hinted"), viewer.isReviewed ? aboutHints(ownDecisions(reviews, seat)) : "");
    find("#outcome").textContent = outcomeOf(game, viewer.names);
    find("#rules-name").textContent = `Rules: ${game.rules}`;
    find("#findings").hidden = !reviews.length;
    find("#costliest").replaceChildren(...costliest(viewer));
    find("#deal-rows").replaceChildren(...dealRows(viewer));
    const isAllCounted = reviews.every(
      (review) => game.deals[review.deal - 1].result && decisionsOf(review, seat).every(isOwn),
    );
    find("#weighing").hidden = isAllCounted || givenUp(game, reviews, seat).aDeal === undefined;
  });
}
