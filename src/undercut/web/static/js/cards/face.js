// Builds card faces and backs from the shapes in deck.svg. A card is 100 x 140.

const SVG = "http://www.w3.org/2000/svg";
const SPRITE = new URL("../../deck.svg", import.meta.url);
const PAPER = { class: "paper", x: 0.3, y: 0.3, width: 99.4, height: 139.4, rx: 8 };

const LEFT = 38.5;
const MID = 50;
const RIGHT = 61.5;

/** @typedef {[x: number, y: number]} Point */

/** @type {(...rows: number[]) => Point[]} */
const middle = (...rows) => rows.map((y) => [MID, y]);

/** @type {(...rows: number[]) => Point[]} */
const sides = (...rows) =>
  rows.flatMap((y) => [/** @type {Point} */ ([LEFT, y]), /** @type {Point} */ ([RIGHT, y])]);

/**
 * Pip scale and centres by rank. The columns sit close together to clear the large indices.
 * @type {Record<string, {scale: number, pips: Point[]}>}
 */
const LAYOUTS = {
  A: { scale: 2.3, pips: middle(70) },
  2: { scale: 1.4, pips: middle(34, 106) },
  3: { scale: 1.4, pips: middle(30, 70, 110) },
  4: { scale: 1, pips: sides(30, 110) },
  5: { scale: 1, pips: [...sides(30, 110), ...middle(70)] },
  6: { scale: 1, pips: sides(28, 70, 112) },
  7: { scale: 0.95, pips: [...sides(26, 70, 114), ...middle(48)] },
  8: { scale: 0.95, pips: [...sides(26, 70, 114), ...middle(48, 92)] },
  9: { scale: 0.88, pips: [...sides(22, 53, 87, 118), ...middle(70)] },
  T: { scale: 0.88, pips: [...sides(22, 56, 84, 118), ...middle(39, 101)] },
};

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function element(name, attributes) {
  const node = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  return node;
}

/**
 * @param {string} id A shape in the sprite.
 * @param {string} [transform]
 */
function shape(id, transform) {
  return element("use", { href: `${SPRITE}#${id}`, ...(transform ? { transform } : {}) });
}

/** @param {string} className */
function blank(className) {
  const attributes = { class: className, viewBox: "0 0 100 140", "aria-hidden": "true" };
  return /** @type {SVGSVGElement} */ (element("svg", attributes));
}

/**
 * The rank with its suit below, inside the left 30 units so that it shows in a fanned hand.
 * @param {string} rank
 * @param {string} suit
 */
function index(rank, suit) {
  return [shape(`rank-${rank}`, "translate(15 7)"), shape(`pip-${suit}`, "translate(15 49)")];
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function artwork(rank, suit) {
  if (rank === "A" && suit === "S") return [shape("ace-S")];
  const layout = LAYOUTS[rank];
  if (!layout) return [shape(`court-${rank}`)];
  return layout.pips.map(([x, y]) =>
    shape(`pip-${suit}`, `translate(${x} ${y}) scale(${y > 70 ? -layout.scale : layout.scale})`),
  );
}

/**
 * Inside the left 62 units, which every layout leaves uncovered for this deck.
 * @param {string} rank
 * @param {string} suit
 */
function largePrint(rank, suit) {
  const group = element("g", { class: "large-print" });
  group.append(
    shape(`rank-${rank}`, "translate(33 9) scale(2.25)"),
    shape(`pip-${suit}`, "translate(33 106) scale(2.55)"),
  );
  return group;
}

/**
 * The face of a card. It is decorative: whatever holds it supplies the accessible name.
 * @param {string} card Rank then suit, such as "TH".
 * @returns {SVGSVGElement}
 */
export function face(card) {
  if (!/^[A2-9TJQK][CDHS]$/.test(card)) throw new RangeError(`Not a card: ${card}`);
  const rank = card.charAt(0);
  const suit = card.charAt(1);
  const svg = blank(`face suit-${suit}`);
  svg.setAttribute("fill", "currentColor");
  const paper = element("rect", PAPER);
  const inverted = element("g", { transform: "translate(98 138.5) scale(-0.75)" });
  inverted.append(...index(rank, suit));
  const standard = element("g", { class: "standard-print" });
  standard.append(...artwork(rank, suit), ...index(rank, suit), inverted);
  svg.append(paper, standard, largePrint(rank, suit));
  return svg;
}

/**
 * The back of a card.
 * @returns {SVGSVGElement}
 */
export function back() {
  const svg = blank("back");
  svg.append(shape("back"));
  return svg;
}
