// The scene for a seat's view.

/** @import {Scene} from "../board/scene.js" */
/** @import {View} from "wire" */
/** @import {State} from "./session.js" */
import { entryOf, publicCards } from "../board/log.js";
import { showdownScene } from "../board/scene.js";
import { byRank } from "../cards/names.js";
import { groupsOf } from "./order.js";
import { namesIn } from "./session.js";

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
export function sceneOf({ view, selected, order }) {
  if (view.result) return showdownScene(view.deal, view.result, view.seat, namesIn(view));
  const { pile, taken } = publicCards(view.first_upcard, view.log);
  const known = taken[1 - view.seat].sort(byRank);
  const rivalHolds = view.deal && 52 - view.stock - pile.length - view.hand.length;
  return {
    deal: view.deal,
    mine: groupsOf(view, order),
    theirs: known.length ? [{ cards: known, meld: false }] : [],
    hidden: rivalHolds - known.length,
    stock: view.stock,
    pile,
    selected,
    drawn: justDrawn(view),
  };
}
