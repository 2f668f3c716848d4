// The replay page's one state record.

/** @import {Decision, DealReview, Replay, Retry} from "wire" */
/** @import {Source} from "./source.js" */
import { entryOf } from "../board/log.js";
import { mistakesOf } from "./grades.js";
import { namesFor } from "./words.js";

/**
 * @typedef {object} Place The board shows the cards as they were before the next move.
 * @property {number} deal From 0.
 * @property {number} move How many of its moves have been made.
 * @property {number} seat The one at the bottom.
 * @property {string[]} [tried] In "Try it again", both seats' moves from here, as last sent.
 */

/**
 * @typedef {object} Progress
 * @property {Replay} game
 * @property {Source} source
 * @property {boolean} bothOpen
 * @property {DealReview[]} reviews
 * @property {string} [stopped] Why no more of them are coming.
 * @property {boolean} isUntouched Whether the page may still choose the place.
 * @property {number} jumps Counts the changes of place that Back should undo.
 * @property {Retry} [retry] The server's last answer to `tried`.
 */

/** @typedef {Place & Progress} State */

/** @type {(game: Replay, source: Source) => State} */
function atStart(game, source) {
  // An onlooker is more likely to care for a person's play than a bot's.
  const person = game.seats.findIndex(({ level }) => !level);
  const seat = source.you ?? source.side ?? Math.max(0, person);
  const place = { deal: 0, move: 0, seat };
  return { ...place, game, source, bothOpen: false, reviews: [], isUntouched: true, jumps: 0 };
}

export class Viewer {
  /** @type {((state: State, before: State) => void)[]} */
  #observers = [];

  /**
   * @param {Replay} game
   * @param {Source} source
   */
  constructor(game, source) {
    this.state = atStart(game, source);
  }

  /**
   * @param {Replay} game
   * @param {Source} source
   * @param {Place} [place] Without it, the review will open on the costliest decision.
   */
  open(game, source, place) {
    this.state = atStart(game, source);
    if (place) this.goTo(place);
    else this.update({});
  }

  get game() {
    return this.state.game;
  }

  /** By seat, for sentences. */
  get names() {
    return namesFor(this.game.seats, this.state.source.you);
  }

  get deal() {
    return this.game.deals[this.state.deal];
  }

  /** The move that is about to be made, unless the deal is at its end. */
  get entry() {
    const line = this.deal.log.at(this.state.move);
    return line ? entryOf(line) : undefined;
  }

  /**
   * That move's grade, once it has been reviewed, if its player's cards are on show.
   * @returns {Decision | undefined}
   */
  get decision() {
    const { reviews, deal, move, seat, bothOpen } = this.state;
    const decision = reviews[deal]?.decisions[move];
    return bothOpen || decision?.seat === seat ? decision : undefined;
  }

  get isReviewed() {
    return this.state.reviews.length === this.game.deals.length;
  }

  /** @param {(state: State, before: State) => void} observer */
  observe(observer) {
    this.#observers.push(observer);
  }

  /**
   * Like `observe`, for what is dear to draw or would lose the focus.
   * @param {(keyof State)[]} fields
   * @param {(state: State) => void} observer Called only when one of them has changed.
   */
  observeOnly(fields, observer) {
    /** @type {State | undefined} */
    let seen;
    this.observe((state) => {
      const hasChanged = fields.some((field) => !seen || seen[field] !== state[field]);
      seen = state;
      if (hasChanged) observer(state);
    });
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    const before = this.state;
    this.state = { ...before, ...changes };
    for (const observer of this.#observers) observer(this.state, before);
  }

  /** @param {DealReview} review */
  receive(review) {
    // A resumed review starts again, and a game in play may have gained a deal.
    if (this.isReviewed || review.deal !== this.state.reviews.length + 1) return;
    this.update({ reviews: [...this.state.reviews, review] });
    const { isUntouched, reviews, seat } = this.state;
    const [costliest] = isUntouched && this.isReviewed ? mistakesOf(reviews, seat) : [];
    if (costliest) this.goTo(placeOf(costliest));
  }

  /** @param {Partial<State>} changes A place, with anything else that changes at the same time. */
  goTo(changes) {
    const { deal = this.state.deal, move = this.state.move, tried } = changes;
    const moves = this.game.deals[deal]?.log.length;
    if (moves === undefined) return;
    const place = { deal, move: Math.max(0, Math.min(move, moves)), tried };
    this.update({ ...changes, ...place, retry: undefined, isUntouched: false });
  }

  /** @param {Partial<Place>} place Unlike a step, it is brought into view, and Back undoes it. */
  jumpTo(place) {
    this.goTo({ ...place, jumps: this.state.jumps + 1 });
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const { deal, move } = this.state;
    if (this.deal.positions[move + direction]) this.goTo({ move: move + direction });
    else this.goTo({ deal: deal + direction, move: direction > 0 ? 0 : Number.POSITIVE_INFINITY });
  }
}

/** @type {(decision: Decision) => Place} */
export const placeOf = ({ deal, index, seat }) => ({ deal: deal - 1, move: index, seat });
