// What there is to say at a slow table. Pure.

/** @import {State} from "../table/state.js" */
import { entryOf } from "../board/log.js";
import { mover } from "../board/verdict.js";
import { label } from "../cards/names.js";
import { rivalName } from "../table/names.js";
import { isAtShowdown, latest } from "../table/state.js";

/**
 * The rival's last turn, until this player begins their own.
 * @param {State} state
 */
export function aboutLastTurn(state) {
  const { log, marks, seat, turn } = state.view;
  const [picked, thrown] = [log.at(-2), log.at(-1)].map((line) => entryOf(line ?? ""));
  if (turn !== seat || isAtShowdown(state) || thrown.verb !== "discard") return "";
  const [who, discard] = [mover(rivalName(state), marks.at(-1)), label(thrown.card ?? "")];
  return picked.card
    ? `${who} took the ${label(picked.card)}, and discarded the ${discard}.`
    : `${who} drew from the stock, and discarded the ${discard}.`;
}

/**
 * @param {State} state
 * @param {number} elapsed Seconds since the view arrived.
 */
export function aboutOverdue(state, elapsed) {
  const { waiting_for: wait, seat } = latest(state);
  if (!wait || wait.seat === seat || wait.seconds + elapsed < state.facts.callAfter) return "";
  const days = Math.floor((wait.seconds + elapsed) / 86400);
  return `${rivalName(state)} hasn't moved for ${days} days.`;
}

/**
 * Whether the player has nothing more to do here for now.
 * @param {State} state
 */
export function isFreeToGo(state) {
  const { turn, seat, seats } = state.view;
  const isBusy = state.pending || isAtShowdown(state) || state.line !== "online";
  return turn === 1 - seat && !(isBusy || seats[turn].covered || seats[turn].bot);
}
