// Where everything in a scene goes on a board of a given size. Pure.

/** @import {Box, Row} from "./rows.js" */
/** @import {Group, Scene} from "./scene.js" */
import {
  CARD_RATIO,
  cardBox,
  cardsOf,
  fanRow,
  handRow,
  INDEX,
  LARGE_INDEX,
  splitInTwo,
  widthToFan,
} from "./rows.js";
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
 * @property {Box} notices A place that no card is in.
 * @property {Box[]} words At a showdown: my caption, theirs, and the verdict.
 * @property {number} needs The least height that this fits in. It doesn't depend on the height.
 */

/**
 * @typedef {object} Space In pixels.
 * @property {number} width
 * @property {number} height
 * @property {number} rem The size of ordinary text.
 * @property {number} notices How tall they are.
 * @property {number} verdict How tall it is.
 * @property {boolean} isShort Whether the screen is a phone's, on its side.
 * @property {boolean} isLargePrint
 */

const TWO_ROWS_BELOW = 520;
const ROW_GAP = 18;
const [SMALLEST, LARGEST] = [46, 200];
// Two of the buttons that stand beside the piles.
const TOOLS = 96;

/** @type {(low: number, value: number, high: number) => number} */
const clamp = (low, value, high) => Math.max(low, Math.min(value, high));

/** @type {(row: Row, zone: Placement["zone"]) => Placement[]} */
const placed = (row, zone) => [...row.cards].map(([key, box]) => ({ key, zone, box }));

/** @param {Space} space */
const indexWidth = (space) => (space.isLargePrint ? LARGE_INDEX : INDEX);

/** @param {Space} space */
const isSideways = (space) => space.isShort && space.width >= TWO_ROWS_BELOW;

/** @param {Space} space The strip of notices above everything else. */
const stripIn = ({ width, notices }) => ({ x: 0, y: 0, width, height: notices && notices + 4 });

/**
 * @param {Scene} scene
 * @param {Space} space
 * @param {boolean} laidOff Whether a showdown's lay-offs have moved yet.
 * @returns {Layout}
 */
export function layout(scene, space, laidOff) {
  const playing = inPlay(scene, space);
  return scene.showdown ? { ...playing, ...atShowdown(scene, space, laidOff) } : playing;
}

/**
 * @param {Scene} scene
 * @param {Space} space
 * @returns {Layout}
 */
function inPlay(scene, space) {
  const { width: room, height } = space;
  const sideways = isSideways(space);
  const hasAside = !space.isShort && room >= 46 * space.rem;
  const strip = hasAside ? 0 : stripIn(space).height;
  const narrow = room < TWO_ROWS_BELOW || (height > room && !sideways);
  const lines = narrow ? splitInTwo(scene.mine) : [scene.mine];
  // What the rival's cards and the piles can be squeezed into, with the gaps between the rows.
  const rest = sideways ? 96 : 52 + TOOLS + lines.length * ROW_GAP;
  const tallest = (height - strip - rest) / lines.length / CARD_RATIO;
  const wanted = narrow
    ? Math.min(room / 5.4, height / 6.4)
    : Math.min(room / 8.4, height / (sideways ? 3.1 : 4.3));
  const width = clamp(SMALLEST, Math.min(wanted, tallest), LARGEST);
  const rowHeight = width * CARD_RATIO + ROW_GAP;
  const handTop = height - lines.length * rowHeight + ROW_GAP - 10;
  const rows = lines.map((groups, line) =>
    handRow(groups, room, handTop + line * rowHeight, width),
  );

  const bottom = handTop - 14;
  const share = sideways
    ? bottom - strip
    : Math.min(0.42 * (bottom - strip), bottom - strip - TOOLS);
  const rivalWidth = clamp(30, width * 0.64, share / 1.6);
  const rivalHeight = sideways ? 0 : 6 + rivalWidth * CARD_RATIO;
  const top = strip + rivalHeight + Math.max(4, width / 4 - 14);
  const widest = Math.min(width * (narrow ? 1.2 : 1), room / 4.4);
  const pileWidth = clamp(36, (bottom - top - 4) / CARD_RATIO, widest);
  const pileTop = Math.max(top, (strip + rivalHeight + bottom - pileWidth * CARD_RATIO) / 2);
  const apart = clamp(6, pileWidth * 0.14, 22);
  const stock = cardBox(room / 2 - apart - pileWidth, pileTop, pileWidth);
  const pile = cardBox(room / 2 + apart, pileTop, pileWidth);

  const slots = Array.from({ length: scene.hidden }, (_, slot) => `hidden-${slot}`);
  const backs = { cards: slots, meld: false, isHidden: true };
  const held = [backs, ...scene.theirs].filter((group) => group.cards.length);
  // A phone on its side has no height to spare, so the rival's cards go beside the piles.
  const rivalRoom = sideways ? stock.x - 4 : room;
  const fanned = Math.min(rivalWidth, widthToFan(held, rivalRoom, indexWidth(space)));
  const rivalTop = sideways ? pileTop + ((pileWidth - fanned) * CARD_RATIO) / 2 : strip + 6;
  const rivalRow = fanRow(held, rivalRoom, rivalTop, fanned);

  const leastRows = room < TWO_ROWS_BELOW ? 2 : 1;
  return {
    cards: [
      ...piles(scene, stock, pile),
      ...placed(rivalRow, "theirs"),
      ...rows.flatMap((row) => placed(row, "mine")),
    ],
    trays: [...rows, rivalRow].flatMap((row) => row.trays),
    stock,
    pile,
    notices: hasAside
      ? { x: 0, y: top, width: stock.x - 16, height: bottom - top }
      : stripIn(space),
    words: [],
    needs: strip + (sideways ? 70 : 52 + TOOLS) + leastRows * (SMALLEST * CARD_RATIO + ROW_GAP),
  };
}

/**
 * @param {Scene} scene
 * @param {Box} stock
 * @param {Box} pile
 * @returns {Placement[]}
 */
function piles(scene, stock, pile) {
  const thickness = Math.min(3, scene.stock);
  return [
    ...Array.from({ length: thickness }, (_, layer) => {
      const depth = (thickness - 1 - layer) * 2;
      const box = { ...stock, x: stock.x + depth, y: stock.y + depth };
      return /** @type {Placement} */ ({ key: `stock-${layer}`, zone: "stock", box });
    }),
    ...scene.pile
      .slice(-2)
      .map((key) => /** @type {Placement} */ ({ key, zone: "pile", box: pile })),
  ];
}

/**
 * @param {Scene} scene
 * @param {Space} space
 * @param {boolean} laidOff
 * @returns {Omit<Layout, "stock" | "pile">}
 */
function atShowdown(scene, space, laidOff) {
  // Sideways, the verdict goes beside the hands.
  const beside = isSideways(space);
  const room = beside ? space.width * 0.62 : space.width;
  const strip = stripIn(space).height;
  const height = space.height - strip;
  const caption = Math.ceil(space.rem * 1.35);
  const verdict = beside ? 0 : space.verdict + space.rem;
  const before = [scene.mine, scene.theirs];
  const after = before.map((groups) => afterLayoffs(groups, scene.showdown?.layoffs ?? {}));

  /** @type {(groups: Group[], count: number) => Group[][]} */
  const linesOf = (groups, count) => (count === 2 ? splitInTwo(groups) : [groups]);
  /** @param {number} count Rows a hand. */
  function widthIn(count) {
    const lines = [...before, ...after].flatMap((groups) => linesOf(groups, count));
    const tallest = (((height - verdict - 12) / 2 - caption) / count - 12) / CARD_RATIO;
    return Math.min(LARGEST, tallest, ...lines.map((l) => widthToFan(l, room, indexWidth(space))));
  }
  const count = widthIn(2) > 1.15 * widthIn(1) ? 2 : 1;
  const width = Math.max(16, widthIn(count));
  const rowHeight = width * CARD_RATIO + 12;
  const side = count * rowHeight + caption;
  const between = beside ? 0 : Math.min(height - 2 * side - 12, verdict + 5 * space.rem);
  const top = strip + (height - between) / 2 - side + 4;
  const tops = [top + side + between + caption + 4, top];
  const rows = (laidOff ? after : before).flatMap((groups, hand) =>
    linesOf(groups, count).map((line, i) => fanRow(line, room, tops[hand] + i * rowHeight, width)),
  );
  const mine = cardsOf(scene.mine);
  const hands = 2 * (caption + 12 + 40 * CARD_RATIO) + 12;
  return {
    cards: rows
      .flatMap((row) => placed(row, "theirs"))
      .map((card) => (mine.includes(card.key) ? { ...card, zone: "mine" } : card)),
    trays: rows.flatMap((row) => row.trays),
    notices: stripIn(space),
    words: [
      { x: 0, y: top + side + between - 2, width: room, height: caption },
      { x: 0, y: top + side - caption - 2, width: room, height: caption },
      beside
        ? { x: room, y: strip, width: space.width - room, height }
        : { x: 0, y: top + side - 2, width: room, height: between },
    ],
    needs: strip + (beside ? Math.max(hands, space.verdict) : hands + verdict),
  };
}
