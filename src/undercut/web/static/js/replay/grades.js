// Sums over a game's reviews. A stand-in's moves are never its player's. Pure.

/** @import {Decision, DealReview, Replay} from "wire" */

// In deals. Less play than this would make a wild average.
const ENOUGH = 0.5;

/** @type {(values: number[]) => number} */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(decisions: Decision[]) => number} */
const lostBy = (decisions) => sum(decisions.map(({ loss }) => loss));

/** @param {Decision} decision */
export const isOwn = ({ mark }) => mark !== "stand-in";

/** @param {Decision} decision */
export const isMistake = ({ verdict }) => verdict === "mistake" || verdict === "blunder";

/** @type {(review: DealReview, seat: number) => Decision[]} */
export const decisionsOf = ({ decisions }, seat) => decisions.filter((d) => d.seat === seat);

/** @type {(reviews: DealReview[], seat: number) => Decision[]} */
export const ownDecisions = (reviews, seat) =>
  reviews.flatMap((review) => decisionsOf(review, seat)).filter(isOwn);

/**
 * The costliest first.
 * @type {(reviews: DealReview[], seat: number) => Decision[]}
 */
export const mistakesOf = (reviews, seat) =>
  ownDecisions(reviews, seat)
    .filter(isMistake)
    .sort((a, b) => b.loss - a.loss);

/**
 * A resigned deal is left out of the average, and one that a stand-in shared counts in part.
 * @param {Replay} game
 * @param {DealReview[]} reviews
 * @param {number} seat
 * @returns {{moves: number, total: number, aDeal: number | undefined}}
 */
export function givenUp(game, reviews, seat) {
  const whole = reviews.filter(({ deal }) => game.deals[deal - 1].result);
  const deals = sum(
    whole.map((review) => {
      const decisions = decisionsOf(review, seat);
      return decisions.filter(isOwn).length / (decisions.length || 1);
    }),
  );
  const own = ownDecisions(reviews, seat);
  const aDeal = deals < ENOUGH ? undefined : lostBy(ownDecisions(whole, seat)) / deals;
  return { moves: own.length, total: lostBy(own), aDeal };
}

/**
 * The points that a seat could expect after each move, and how its result splits.
 * @param {Decision[]} decisions The seat's in one deal: at least one.
 * @param {number | undefined} result
 */
export function luckAndPlay(decisions, result) {
  const actual = decisions.map(({ expected, loss }) => expected - loss);
  if (result !== undefined) actual.push(result);
  const flawless = actual.map(
    (points, index) => points + lostBy(decisions.slice(0, index + 1).filter(isOwn)),
  );
  const [dealt, end] = [decisions[0].expected, actual[actual.length - 1]];
  const own = -lostBy(decisions.filter(isOwn));
  const standIn = -lostBy(decisions.filter((decision) => !isOwn(decision)));
  return { actual, flawless, dealt, luck: end - dealt - own - standIn, own, standIn, end };
}
