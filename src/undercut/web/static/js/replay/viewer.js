// The replay page's one state record.

/** @import {Decision, DealReview, Replay} from "wire" */
import { shortened } from "../board/verdict.js";

/**
 * @typedef {object} Place
 * @property {number} deal From 0.
 * @property {number} move How many of its moves have been made.
 */

/**
 * @typedef {Place & {
 *   game: Replay,
 *   seat: number,
 *   bothOpen: boolean,
 *   reviews: DealReview[],
 *   stopped?: string,
 *   retry?: {selected?: string, tried?: string},
 * }} State
 */

/** @type {(game: Replay, seat: number) => State} */
const atStart = (game, seat) => ({ game, deal: 0, move: 0, seat, bothOpen: false, reviews: [] });

export class Viewer {
  /** @type {((state: State) => void)[]} */
  #observers = [];

  /** @param {Replay} game */
  constructor(game) {
    this.state = atStart(game, 0);
  }

  /**
   * @param {Replay} game
   * @param {number} seat
   */
  open(game, seat) {
    this.state = atStart(game, seat);
    this.update({});
  }

  get game() {
    return this.state.game;
  }

  get names() {
    const { names } = this.game;
    const isAmbiguous = names[0] === names[1];
    return names.map((name, index) => shortened(name) + (isAmbiguous ? ` ${index + 1}` : ""));
  }

  get deal() {
    return this.game.deals[this.state.deal];
  }

  /**
   * The decision that is about to be made, once it has been reviewed.
   * @returns {Decision | undefined}
   */
  get decision() {
    return this.state.reviews[this.state.deal]?.decisions[this.state.move];
  }

  /** @param {(state: State) => void} observer */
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
      if (fields.some((field) => seen?.[field] !== state[field])) observer(state);
      seen = state;
    });
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    this.state = { ...this.state, ...changes };
    for (const observer of this.#observers) observer(this.state);
  }

  /**
   * @param {number} deal
   * @param {number} move
   */
  goTo(deal, move) {
    const moves = this.game.deals[deal]?.log.length;
    if (moves !== undefined)
      this.update({ deal, move: Math.max(0, Math.min(move, moves)), retry: undefined });
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const { deal, move } = this.state;
    if (this.deal.positions[move + direction]) this.goTo(deal, move + direction);
    else this.goTo(deal + direction, direction > 0 ? 0 : Number.POSITIVE_INFINITY);
  }

  /** @param {Decision} decision */
  tryAgain({ deal, index, seat }) {
    this.update({ deal: deal - 1, move: index, seat, retry: {} });
  }
}
