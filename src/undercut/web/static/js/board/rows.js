// Lays groups of cards out in rows.

/** @import {Group} from "./scene.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{cards: Map<string, Box>, trays: Box[]}} Row */

export const CARD_RATIO = 1.4;
// How much of a card's width its rank and suit take, in each deck.
export const [INDEX, LARGE_INDEX] = [0.35, 0.62];
const TOUCH_TARGET = 44;
const FAN_GAP = 8;
const MOST_IN_A_ROW = 7;
// Backs have nothing to read, so they lie this much closer.
const BACKS_STEP = 0.5;

/** @type {(x: number, y: number, width: number) => Box} */
export const cardBox = (x, y, width) => ({ x, y, width, height: width * CARD_RATIO });

/** @param {Group[]} groups */
export const cardsOf = (groups) => groups.flatMap((group) => group.cards);

/** @param {Group[]} groups */
const stepsIn = (groups) =>
  groups.reduce((sum, g) => sum + (g.cards.length - 1) * (g.isHidden ? BACKS_STEP : 1), 0);

/**
 * Centres the groups. Cards in a group are `step` apart, and groups `jump` apart, left to left.
 * @param {Group[]} groups
 * @param {{middle: number, y: number, width: number, step: number, jump: number}} spacing
 * @returns {Row}
 */
function placeRow(groups, spacing) {
  // Whole pixels keep the cards' edges crisp.
  const [y, width, step, jump] = [spacing.y, spacing.width, spacing.step, spacing.jump].map(
    Math.floor,
  );
  const jumps = Math.max(0, groups.length - 1);
  const length = width + jumps * jump + stepsIn(groups) * step;
  let x = Math.round(spacing.middle - length / 2);
  /** @type {Row} */
  const row = { cards: new Map(), trays: [] };
  for (const { cards, meld, isHidden } of groups) {
    const apart = isHidden ? Math.floor(step * BACKS_STEP) : step;
    for (const [index, card] of cards.entries()) {
      row.cards.set(card, cardBox(x + index * apart, y, width));
    }
    const span = (cards.length - 1) * apart;
    if (meld) {
      row.trays.push({
        x: x - 2,
        y: y + 4,
        width: span + width + 4,
        height: width * CARD_RATIO + 4,
      });
    }
    x += span + jump;
  }
  return row;
}

/**
 * A row of the player's hand. Every card keeps a touch target's width uncovered, so a crowded row
 * gives up its gaps first and its cards' size after that.
 * @param {Group[]} groups
 * @param {number} room
 * @param {number} y
 * @param {number} fullWidth
 */
export function handRow(groups, room, y, fullWidth) {
  const count = cardsOf(groups).length;
  const jumps = Math.max(0, groups.length - 1);
  const steps = count - 1 - jumps;
  // A phone needs its very edges, and a larger screen looks better without them.
  const usable = room - 4 - Math.max(0, room - 700) * 0.06;
  const widest = Math.min(fullWidth, usable / (1 + (count - 1) * LARGE_INDEX));
  // A phone that is zoomed in has fewer pixels, each of them larger.
  const target = Math.max(Math.min(TOUCH_TARGET, usable / MOST_IN_A_ROW), widest * LARGE_INDEX);
  const tightest = (usable - steps * target - jumps * 6) / (jumps + 1);
  const width = Math.max(target, Math.min(widest, tightest));
  const spare = usable - 12 - width * (jumps + 1) - steps * target;
  const gap = Math.max(6, Math.min(width * 0.24, spare / (jumps || 1)));
  const jump = Math.min(width + gap, (usable - width - steps * target) / (jumps || 1));
  const fit = (usable - 12 - width - jumps * jump) / (steps || 1);
  // Small cards overlap no more than they must.
  const step = Math.max(target, Math.min(width * (width < 80 ? 0.86 : 0.72), fit));
  const lowered = y + (fullWidth - width) * CARD_RATIO;
  return placeRow(groups, { middle: room / 2, y: lowered, width, step, jump });
}

/**
 * Two rows for a narrow screen: melds above and deadwood below when they fit, and a meld is
 * broken across the rows only when nothing else will do.
 * @param {Group[]} groups
 * @returns {Group[][]}
 */
export function splitInTwo(groups) {
  const owners = groups.flatMap((group) => group.cards.map(() => group));
  /** @param {number} cut */
  const cost = (cut) => {
    const [before, after] = [owners[cut - 1], owners[cut]];
    if (Math.max(cut, owners.length - cut) > MOST_IN_A_ROW) return 1000;
    const imbalance = Math.abs(cut - owners.length / 2);
    if (before === after) return imbalance + (before.meld ? 100 : 3);
    return imbalance + (after.meld ? 1 : 0);
  };
  const cuts = owners.map((_, index) => index).slice(1);
  const cut = cuts.reduce((best, next) => (cost(next) < cost(best) ? next : best), cuts[0] ?? 0);
  const above = new Set(cardsOf(groups).slice(0, cut));
  return [true, false].map((side) =>
    groups
      .map(({ cards, meld }) => ({ meld, cards: cards.filter((c) => above.has(c) === side) }))
      .filter((group) => group.cards.length),
  );
}

/**
 * The widest that cards can be for these groups to lie apart in one row, overlapped to their index.
 * @param {Group[]} groups
 * @param {number} room
 * @param {number} index
 */
export function widthToFan(groups, room, index) {
  return (room - 16 - FAN_GAP * (groups.length - 1)) / (groups.length + stepsIn(groups) * index);
}

/**
 * @param {Group[]} groups
 * @param {number} room
 * @param {number} y
 * @param {number} widest No more than `widthToFan`.
 */
export function fanRow(groups, room, y, widest) {
  const width = Math.floor(widest);
  const [steps, jumps] = [stepsIn(groups), groups.length - 1];
  const spare = room - 16 - groups.length * width;
  const step = Math.round(Math.min(width * 0.66, (spare - jumps * FAN_GAP) / (steps || 1)));
  const gap = Math.min(Math.max(FAN_GAP, width * 0.15), (spare - steps * step) / (jumps || 1));
  return placeRow(groups, { middle: room / 2, y, width, step, jump: width + gap });
}
