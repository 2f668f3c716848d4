// The scene at a point in a replay.

/** @import {Scene} from "../board/scene.js" */
/** @import {Viewer} from "./viewer.js" */
import { entryOf, publicCards } from "../board/log.js";
import { meldsFirst, showdownScene } from "../board/scene.js";
import { byRank } from "../cards/names.js";

/**
 * @param {Viewer} viewer
 * @returns {Scene}
 */
export function sceneOf({ deal, names, state }) {
  const { move, seat, bothOpen, retry } = state;
  if (deal.result && move === deal.log.length)
    return showdownScene(state.deal, deal.result, seat, names);
  const { spreads, stock } = deal.positions[move];
  const { pile, taken } = publicCards(deal.first_upcard, deal.log.slice(0, move));
  const hands = spreads.map(({ melds, loose }) => [...melds.flat(), ...loose]);
  const [mine, theirs] = [seat, 1 - seat].map((side) =>
    meldsFirst(hands[side], spreads[side].melds),
  );
  const known = taken[1 - seat].sort(byRank);
  const isOpen = bothOpen && !retry;
  return {
    deal: state.deal,
    mine,
    theirs: isOpen ? theirs : [{ cards: known, meld: false }],
    hidden: isOpen ? 0 : hands[1 - seat].length - known.length,
    stock,
    pile,
    selected: retry?.selected,
    drawn: hands[seat].length > 10 ? entryOf(deal.log[move - 1]).card : undefined,
  };
}
