// Where everything in a scene goes on a board of a given size. Pure.

/** @import {Box, Row} from "./rows.js" */
/** @import {Scene} from "./scene.js" */
import { CARD_RATIO, cardBox, cardsOf, fanRow, handRow, splitInTwo, widthToFan } from "./rows.js";
import { afterLayoffs } from "./scene.js";

/**
 * @typedef {object} Placement
 * @property {string} key A card, or a slot such as "hidden-3": a hidden card has no identity.
 * @property {"mine" | "theirs" | "pile" | "stock"} zone
 * @property {Box} box
 */

/**
 * @typedef {object} Layout
 * @property {Placement[]} cards From the bottom up.
 * @property {Box[]} trays
 * @property {Box} stock
 * @property {Box} pile
 * @property {Box} rival
 * @property {Box[]} words At a showdown: my caption, theirs, and the verdict.
 */

/** @typedef {{width: number, height: number}} Size */

const TWO_ROWS_BELOW = 560;
const ROW_GAP = 18;
const CAPTION = 22;
const VERDICT = 104;
const SHORT_BELOW = 320;

/** @type {(low: number, value: number, high: number) => number} */
const clamp = (low, value, high) => Math.max(low, Math.min(value, high));

/** @type {(row: Row, zone: Placement["zone"]) => Placement[]} */
const placed = (row, zone) => [...row.cards].map(([key, box]) => ({ key, zone, box }));

/**
 * @param {Scene} scene
 * @param {Size} size
 * @param {boolean} laidOff Whether a showdown's lay-offs have moved yet.
 * @returns {Layout}
 */
export function layout(scene, size, laidOff) {
  const playing = inPlay(scene, size);
  return scene.showdown ? { ...playing, ...atShowdown(scene, size, laidOff) } : playing;
}

/**
 * @param {Scene} scene
 * @param {Size} size
 * @returns {Layout}
 */
function inPlay(scene, { width: room, height }) {
  const narrow = room < TWO_ROWS_BELOW || height > room;
  const width = narrow
    ? clamp(46, Math.min(room / 5.5, height / 6.9), 116)
    : clamp(46, Math.min(room / 8.4, height / 4.6), 124);
  const rowHeight = width * CARD_RATIO + ROW_GAP;
  const lines = narrow ? splitInTwo(scene.mine) : [scene.mine];
  const handTop = height - lines.length * rowHeight + ROW_GAP - 10;
  const rows = lines.map((groups, line) =>
    handRow(groups, room, handTop + line * rowHeight, width),
  );

  const slots = Array.from({ length: scene.hidden }, (_, slot) => `hidden-${slot}`);
  const held = [{ cards: slots, meld: false }, ...scene.theirs].filter((g) => g.cards.length);
  const rivalWidth = clamp(30, width * 0.66, 76);
  const rivalRow = fanRow(held, room, 6, Math.min(rivalWidth, widthToFan(held, room)));

  const [top, bottom] = [6 + rivalWidth * CARD_RATIO, handTop - 10];
  const pileWidth = clamp(44, (bottom - top - 22) / CARD_RATIO, width * (narrow ? 1.2 : 1));
  const pileTop = (top + bottom - pileWidth * CARD_RATIO) / 2;
  const apart = clamp(10, pileWidth * 0.16, 20);
  const stock = cardBox(room / 2 - apart - pileWidth, pileTop, pileWidth);
  const pile = cardBox(room / 2 + apart, pileTop, pileWidth);
  const thickness = Math.min(3, scene.stock);
  /** @type {Placement[]} */
  const middle = [
    ...Array.from({ length: thickness }, (_, layer) => {
      const depth = (thickness - 1 - layer) * 2;
      const box = { ...stock, x: stock.x + depth, y: stock.y + depth };
      return /** @type {Placement} */ ({ key: `stock-${layer}`, zone: "stock", box });
    }),
    ...scene.pile
      .slice(-2)
      .map((key) => /** @type {Placement} */ ({ key, zone: "pile", box: pile })),
  ];
  return {
    cards: [...middle, ...placed(rivalRow, "theirs"), ...rows.flatMap((r) => placed(r, "mine"))],
    trays: [...rows, rivalRow].flatMap((row) => row.trays),
    stock,
    pile,
    rival: cardBox((room - rivalWidth) / 2, 6, rivalWidth),
    words: [],
  };
}

/**
 * @param {Scene} scene
 * @param {Size} size
 * @param {boolean} laidOff
 * @returns {Pick<Layout, "cards" | "trays" | "words">}
 */
function atShowdown(scene, size, laidOff) {
  // A phone on its side has no height to spare, so the verdict goes beside the hands.
  const beside = size.height < SHORT_BELOW && size.width > size.height * 1.6;
  const room = beside ? size.width * 0.64 : size.width;
  const before = [scene.mine, scene.theirs];
  const after = before.map((groups) => afterLayoffs(groups, scene.showdown?.layoffs ?? {}));
  const tallest = (size.height - (beside ? 0 : VERDICT) - 2 * CAPTION - 32) / 2 / CARD_RATIO;
  const fits = [...before, ...after].map((groups) => widthToFan(groups, room));
  const width = Math.max(24, Math.min(112, tallest, ...fits));
  const side = width * CARD_RATIO + 8 + CAPTION;
  const between = beside ? 0 : Math.min(size.height - 2 * side - 16, 190);
  const top = (size.height - between) / 2 - side;
  const tops = [top + side + between + CAPTION + 6, top];
  const rows = (laidOff ? after : before).map((groups, i) => fanRow(groups, room, tops[i], width));
  const mine = cardsOf(scene.mine);
  return {
    cards: rows
      .flatMap((row) => placed(row, "theirs"))
      .map((card) => (mine.includes(card.key) ? { ...card, zone: "mine" } : card)),
    trays: rows.flatMap((row) => row.trays),
    words: [
      { x: 0, y: tops[0] - CAPTION - 6, width: room, height: CAPTION },
      { x: 0, y: top + side - CAPTION + 2, width: room, height: CAPTION },
      beside
        ? { x: room, y: 0, width: size.width - room, height: size.height }
        : { x: 0, y: top + side, width: room, height: between },
    ],
  };
}
