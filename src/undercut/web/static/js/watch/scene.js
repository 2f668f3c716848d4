// The scene for a watcher, who sits behind seat 0 and sees neither hand. Pure.

/** @import {WatchedView} from "wire" */
/** @import {Scene} from "../board/scene.js" */
import { publicCards } from "../board/log.js";
import { showdownScene } from "../board/scene.js";
import { byRank } from "../cards/names.js";

const HAND_SIZE = 10;

/**
 * @param {WatchedView} view
 * @param {string[]} names By seat.
 * @returns {Scene}
 */
export function sceneOf(view, names) {
  const watched = { isViewOnly: true, rival: names[1] };
  if (view.result) {
    return { ...showdownScene(view.deal, view.result, 0, names, view.marks.at(-1)), ...watched };
  }
  const { pile, taken } = publicCards(view.first_upcard, view.log);
  const [near, far] = taken.map((cards) => ({ cards: cards.sort(byRank), meld: false }));
  const [nearHidden, farHidden] = taken.map((cards, seat) => {
    const hasDrawn = /^(\d) (draw|take)/.exec(view.log.at(-1) ?? "")?.[1] === String(seat);
    return view.deal && HAND_SIZE + Number(hasDrawn) - cards.length;
  });
  const backs = Array.from({ length: nearHidden }, (_, slot) => `hidden-near-${slot}`);
  const mine = [{ cards: [...backs, ...near.cards], meld: false }];
  return {
    ...watched,
    deal: view.deal,
    mine: view.deal ? mine : [],
    theirs: [far],
    hidden: farHidden,
    stock: view.stock,
    pile,
  };
}
