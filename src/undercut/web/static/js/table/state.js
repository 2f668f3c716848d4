// The table page's one state record, and how it changes. Pure.

/** @import {Absence, Highlight, Summary, View} from "wire" */
/** @import {Line} from "../connection.js" */
/** @import {Preferences} from "../preferences.js" */

/**
 * @typedef {object} Facts What the page was served with.
 * @property {boolean} aids
 * @property {boolean} [isSlow]
 * @property {string | null} [tournament] Its id.
 * @property {number} callAfter Seconds of waiting before the stand-in can be called.
 * @property {number} claimAfter Seconds of a stand-in's play before a rated game can be claimed.
 * @property {boolean} isBlocked Whether the player has blocked this rival.
 * @property {Record<string, string>} botNames By level, weakest first.
 * @property {string} awaited The rival to whom this table is offered as a rematch.
 */

/**
 * @typedef {object} State
 * @property {Facts} facts
 * @property {Preferences} preferences
 * @property {View} view What is on screen.
 * @property {View} [upcoming] A newer deal, kept back until the showdown is dismissed.
 * @property {number} receivedAt When the latest view arrived, by `performance.now()`.
 * @property {{move: string, isDurable?: boolean}} [pending] Sent, and not yet in the view.
 * @property {string} [selected]
 * @property {string} [suggested] Picked by a hint, which doesn't count as a first tap.
 * @property {string} [hinted] The move that a hint gave for this step.
 * @property {string[]} [order] The player's own order for this deal's cards.
 * @property {boolean} [dismissed] Whether the player has moved on from the last showdown.
 * @property {boolean} [cancelling] Whether the player has asked to cancel, and has no answer yet.
 * @property {Absence} [absence] What the player is being told that they missed.
 * @property {number} [lookingAt] Which of those showdowns is on screen.
 * @property {Summary} [summary] Of the finished game.
 * @property {Highlight | null | "unknown"} [highlight] Null if no move stood out.
 * @property {Line} line
 * @property {number} tip
 * @property {string} [trouble]
 * @property {string} [advice]
 * @property {string} [remark]
 * @property {boolean} [isBotWarming]
 * @property {boolean} [hasRivalLeft] From the game before, until its rematch begins.
 * @property {boolean} [isRematchAgreed] Undefined until the server has said.
 */

/** @param {State} state */
export const latest = (state) => state.upcoming ?? state.view;

/**
 * The missed showdown that is on screen.
 * @param {State} state
 */
export const pastShowdown = ({ absence, lookingAt }) => absence?.showdowns[lookingAt ?? -1];

/** @param {State} state */
export const isAtShowdown = (state) => Boolean(state.view.result || pastShowdown(state));

/**
 * @param {State} state
 * @param {string} move
 */
export const can = (state, move) =>
  !state.pending && !pastShowdown(state) && state.view.legal.includes(move);

/**
 * @param {State} state
 * @param {View} view
 * @param {number} receivedAt
 * @returns {State}
 */
export function received(state, view, receivedAt) {
  const { view: shown, dismissed } = state;
  const isUnread = shown.result && !shown.seats[shown.seat].ready && !dismissed;
  if (isUnread && view.deal > shown.deal) return { ...state, upcoming: view, receivedAt };
  return { ...showing(state, view), receivedAt };
}

/**
 * @param {State} state
 * @param {View} view
 * @returns {State}
 */
export function showing(state, view) {
  const { view: shown, pending, selected = "" } = state;
  const [isSameDeal, isSameStep] = [view.deal === shown.deal, view.step === shown.step];
  // A draw clears an older pick, so that a stray tap can't discard it. One made since is meant.
  const isFresh = pending || (view.phase === shown.phase && view.hand.join() === shown.hand.join());
  return {
    ...state,
    view,
    upcoming: undefined,
    pending: isSameStep && !pending?.isDurable ? pending : undefined,
    selected: isSameDeal && isFresh && view.hand.includes(selected) ? selected : undefined,
    order: isSameDeal ? state.order : undefined,
    dismissed: isSameDeal && state.dismissed,
    advice: isSameStep ? state.advice : undefined,
    hinted: isSameStep ? state.hinted : undefined,
    isBotWarming: isSameStep && state.isBotWarming,
  };
}

/**
 * @param {State} state
 * @param {string} move One of the cards.
 * @returns {State}
 */
export function sent(state, move) {
  // News of an absence goes once the player plays on, unless there is still something to look at.
  const absence = state.absence?.showdowns.length ? state.absence : undefined;
  return { ...state, pending: { move }, selected: undefined, advice: undefined, absence };
}
