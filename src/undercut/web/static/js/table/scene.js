// The scene for a seat's view, with a move that is on its way shown as made. Pure.

/** @import {Scene} from "../board/scene.js" */
/** @import {View} from "wire" */
/** @import {State} from "./state.js" */
import { entryOf, publicCards } from "../board/log.js";
import { showdownScene, UNKNOWN } from "../board/scene.js";
import { byRank } from "../cards/names.js";
import { namesIn } from "./names.js";
import { groupsOf } from "./order.js";
import { pastShowdown } from "./state.js";

/**
 * The card that the player has just drawn or taken.
 * @param {View} view
 */
export function justDrawn(view) {
  const last = view.log.at(-1);
  return last && view.phase === "discard" && view.turn === view.seat
    ? entryOf(last).card
    : undefined;
}

/**
 * @param {State} state
 * @returns {Scene}
 */
export function sceneOf(state) {
  const { view, selected, order, preferences, pending } = state;
  const [past, names] = [pastShowdown(state), namesIn(state)];
  if (past) return showdownScene(past.deal, past.result, view.seat, names, past.mark);
  if (view.result)
    return showdownScene(view.deal, view.result, view.seat, names, view.marks.at(-1));
  const { pile, taken } = publicCards(view.first_upcard, view.log);
  const known = taken[1 - view.seat].sort(byRank);
  const rivalHolds = view.deal && 52 - view.stock - pile.length - view.hand.length;

  const [verb, thrown] = pending?.move.split(" ") ?? [];
  const picked = verb === "take" ? pile.splice(-1) : [];
  const hand = [...view.hand, ...picked].filter((card) => card !== thrown);
  // Only the server knows the rules, so it is left to say what is a meld now.
  const melds = view.melds.filter((meld) => !meld.includes(thrown));
  const mine = groupsOf({ hand, melds }, preferences.sort, order);
  if (verb === "draw") {
    if (mine.at(-1)?.meld) mine.push({ cards: [], meld: false });
    mine.at(-1)?.cards.push(UNKNOWN);
  }
  return {
    deal: view.deal,
    mine,
    theirs: known.length ? [{ cards: known, meld: false }] : [],
    hidden: rivalHolds - known.length,
    stock: view.stock - Number(verb === "draw"),
    pile: thrown ? [...pile, thrown] : pile,
    selected,
    drawn: pending ? picked[0] : justDrawn(view),
    waiting: verb === "draw" ? UNKNOWN : (thrown ?? picked[0]),
  };
}
