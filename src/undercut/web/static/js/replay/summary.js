// The review of the seat at the bottom: its costliest decisions, its deals, and luck against play.

/** @import {Decision} from "wire" */
/** @import {Viewer} from "./viewer.js" */
import { drawChart } from "../chart.js";
import { find, make } from "../dom.js";
import { actionButton, adviceAt } from "./comment.js";

/** @param {number} points */
const signed = (points) => `${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(1)}`;

const showBoard = () => find("#board").scrollIntoView({ block: "center" });

/** @param {Viewer} viewer */
function costliest(viewer) {
  const { reviews, seat } = viewer.state;
  /** @param {Decision} decision */
  const item = (decision) => {
    const [played, best] = [decision.move, decision.best].map((move) =>
      adviceAt(viewer, decision, move),
    );
    const retry = () => {
      viewer.tryAgain(decision);
      showBoard();
      find("#comment").focus({ preventScroll: true });
    };
    return make(
      "li",
      {},
      make(
        "p",
        {},
        make("b", { class: "loss" }, signed(-decision.loss)),
        ` Deal ${decision.deal}: chose to ${played}.`,
      ),
      make(
        "details",
        {},
        make("summary", {}, "Why?"),
        make("p", {}, `Better: ${best}. ${decision.reason}`),
      ),
      actionButton("Try it again", retry, "button"),
    );
  };
  const mistakes = reviews
    .flatMap((review) => review.decisions)
    .filter((decision) => decision.seat === seat && decision.reason && decision.mark !== "stand-in")
    .sort((a, b) => b.loss - a.loss);
  return mistakes.length ? mistakes.slice(0, 3).map(item) : [make("li", {}, "No clear mistakes.")];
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
  return viewer.state.reviews.map((review, index) => {
    const points = pointsIn(viewer, index);
    const open = actionButton(`Deal ${index + 1}`, () => viewer.goTo(index, 0), "link");
    const cells = [
      points === undefined ? "Resigned" : signed(points).slice(0, -2),
      review.given_up[viewer.state.seat].toFixed(1),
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
function luckAndPlay(viewer) {
  const { deal, move, seat, reviews } = viewer.state;
  const decisions = reviews[deal]?.decisions.filter((decision) => decision.seat === seat) ?? [];
  if (!decisions.length) return [];
  const result = pointsIn(viewer, deal);
  let lost = 0;
  const withBestPlay = decisions.map(({ expected, loss }) => {
    lost += loss;
    return expected + lost - loss;
  });
  const actual = decisions.map(({ expected, loss }) => expected - loss);
  if (result !== undefined) {
    actual.push(result);
    withBestPlay.push(result + lost);
  }
  const [dealt, end] = [decisions[0].expected, actual[actual.length - 1]];
  const sum = `The cards dealt: ${signed(dealt)}. Draws and the rival's play: ${signed(end + lost - dealt)}. Own play: ${signed(-lost)}. In all: ${signed(end)}.`;
  const isAtEnd = move === viewer.deal.log.length;
  const chart = drawChart({
    title: `Expected points through deal ${deal + 1}`,
    lines: [
      { style: "ideal", values: withBestPlay },
      { style: "actual", values: actual },
    ],
    flagged: decisions.flatMap((decision, point) => (decision.reason ? [point] : [])),
    current: isAtEnd
      ? actual.length - 1
      : Math.max(
          0,
          decisions.findLastIndex(({ index }) => index < move),
        ),
    ends: ["First move", "Result"],
    pick: (point) => viewer.goTo(deal, (decisions[point]?.index ?? Number.POSITIVE_INFINITY) + 1),
  });
  return [chart, make("p", {}, sum)];
}

/** @param {Viewer} viewer */
function headline({ game, names, state: { reviews, seat, stopped } }) {
  if (stopped) return `The review stopped. ${stopped}`;
  const deals = game.deals.length;
  if (reviews.length < deals) return `Reviewing deal ${reviews.length + 1} of ${deals}…`;
  const mean = reviews.reduce((sum, review) => sum + review.given_up[seat], 0) / deals;
  return `${names[seat]} gave up ${mean.toFixed(1)} points a deal.`;
}

/** @param {Viewer} viewer */
export function attachSummary(viewer) {
  viewer.observe(({ deal }) => {
    find("#chart-title").textContent = `Luck and play in deal ${deal + 1}`;
    find("#chart").replaceChildren(...luckAndPlay(viewer));
  });
  viewer.observeOnly(["game", "seat", "reviews", "stopped"], ({ game, reviews, stopped }) => {
    Object.assign(find("#reviewing"), {
      max: game.deals.length,
      value: reviews.length,
      hidden: Boolean(stopped) || reviews.length === game.deals.length,
    });
    find("#headline").textContent = headline(viewer);
    find("#rules-name").textContent = `Rules: ${game.rules}`;
    find("#findings").hidden = !reviews.length;
    find("#costliest").replaceChildren(...costliest(viewer));
    find("#deal-rows").replaceChildren(...dealRows(viewer));
  });
}
