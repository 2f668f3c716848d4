// Lays groups of cards out in rows.

/** @import {Group} from "./scene.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{cards: Map<string, Box>, trays: Box[]}} Row */

export const CARD_RATIO = 1.4;
export const TOUCH_TARGET = 44;
const MOST_IN_A_ROW = 7;

/** @type {(x: number, y: number, width: number) => Box} */
export const cardBox = (x, y, width) => ({ x, y, width, height: width * CARD_RATIO });

/** @param {Group[]} groups */
export const cardsOf = (groups) => groups.flatMap((group) => group.cards);

/**
 * Centres the groups. Cards in a group are `step` apart, and groups `jump` apart, left to left.
 * @param {Group[]} groups
 * @param {{middle: number, y: number, width: number, step: number, jump: number}} spacing
 * @returns {Row}
 */
export function placeRow(groups, spacing) {
  // Whole pixels keep the cards' edges crisp.
  const [y, width, step, jump] = [spacing.y, spacing.width, spacing.step, spacing.jump].map(
    Math.floor,
  );
  const jumps = Math.max(0, groups.length - 1);
  const length = width + jumps * jump + (cardsOf(groups).length - 1 - jumps) * step;
  let x = Math.round(spacing.middle - length / 2);
  /** @type {Row} */
  const row = { cards: new Map(), trays: [] };
  for (const { cards, meld } of groups) {
    for (const [index, card] of cards.entries()) {
      row.cards.set(card, cardBox(x + index * step, y, width));
    }
    const span = (cards.length - 1) * step;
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
  const usable = room - 4;
  const tightest = (usable - steps * TOUCH_TARGET - jumps * 6) / (jumps + 1);
  const width = Math.max(TOUCH_TARGET, Math.min(fullWidth, tightest));
  const spare = usable - 12 - width * (jumps + 1) - steps * TOUCH_TARGET;
  const gap = Math.max(6, Math.min(width * 0.24, spare / (jumps || 1)));
  const jump = Math.min(width + gap, (usable - width - steps * TOUCH_TARGET) / (jumps || 1));
  const fit = (usable - 12 - width - jumps * jump) / (steps || 1);
  // Small cards overlap no more than they must.
  const step = Math.max(TOUCH_TARGET, Math.min(width * (width < 80 ? 0.86 : 0.72), fit));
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
 */
export function widthToFan(groups, room) {
  const overlapped = cardsOf(groups).length - groups.length;
  return (room - 16 - 8 * (groups.length - 1)) / (groups.length + overlapped * 0.35);
}

/**
 * @param {Group[]} groups
 * @param {number} room
 * @param {number} y
 * @param {number} width No more than `widthToFan`.
 */
export function fanRow(groups, room, y, width) {
  const gap = Math.max(8, width * 0.15);
  const overlapped = cardsOf(groups).length - groups.length;
  const fit = (room - 16 - groups.length * (width + gap) + gap) / (overlapped || 1);
  const step = Math.min(width * 0.6, fit);
  return placeRow(groups, { middle: room / 2, y, width, step, jump: width + gap });
}
