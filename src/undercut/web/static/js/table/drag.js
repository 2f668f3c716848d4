// Playing by drag: from the stock or the pile to the hand, from the hand to the pile, and within it.

/** @import {Board} from "../board/board.js" */
/** @import {Box} from "../board/rows.js" */
/** @import {Session} from "./session.js" */
import { put, whereIs } from "../board/motion.js";
import { moveCard } from "./order.js";
import { can, isAtShowdown } from "./state.js";
import { cardUnder } from "./taps.js";

/**
 * @typedef {object} Drag
 * @property {number} pointer
 * @property {string} key
 * @property {string} move What dropping it in the hand plays, unless it came from there.
 * @property {number} x Where the pointer went down.
 * @property {number} y
 * @property {Box} from
 * @property {Box[]} slots The hand's places when the drag began, which keeps reordering steady.
 * @property {string[] | undefined} order
 * @property {Box} [at] Set once the pointer has travelled too far for a tap.
 */

const TAP_SLOP = 9;

/** @type {(a: Box, b: Box) => number} */
const distance = (a, b) =>
  Math.hypot(a.x + a.width / 2 - b.x - b.width / 2, a.y + a.height / 2 - b.y - b.height / 2);

/**
 * @param {Session} session
 * @param {Board} board
 */
export function attachDrag(session, board) {
  /** @type {Drag | undefined} */
  let drag;
  let swallowClick = false;

  const letGo = () => {
    board.pile.classList.remove("target");
    board.release();
  };

  /** @param {PointerEvent} event */
  function grabbed(event) {
    const topOf = (/** @type {string} */ zone) =>
      board.layout?.cards.findLast((c) => c.zone === zone)?.key;
    const target = /** @type {Node} */ (event.target);
    if (board.stock.contains(target))
      return { key: session.can("draw") && topOf("stock"), move: "draw" };
    if (board.pile.contains(target))
      return { key: session.can("take") && topOf("pile"), move: "take" };
    return { key: board.hand.contains(target) && cardUnder(event), move: "" };
  }

  /** @param {Drag} drag */
  function destination({ at, slots, key, move }) {
    if (!at || !board.layout) return undefined;
    const gaps = slots.map((slot) => distance(slot, at));
    const nearest = Math.min(...gaps);
    const toPile = distance(board.layout.pile, at);
    if (move) return at.y > board.layout.pile.y + at.height * 0.5 ? move : undefined;
    if (toPile < nearest && toPile < at.height) return `discard ${key}`;
    return nearest < at.height * 0.7 ? gaps.indexOf(nearest) : undefined;
  }

  board.root.addEventListener("pointerdown", (event) => {
    swallowClick = false;
    const { key, move } = grabbed(event);
    const element = key && board.element(key);
    if (drag || event.button || !element || !session.state || isAtShowdown(session.state)) return;
    const slots = (board.layout?.cards ?? []).filter((c) => c.zone === "mine").map((c) => c.box);
    const { pointerId: pointer, clientX: x, clientY: y } = event;
    drag = { pointer, key, move, x, y, slots, from: whereIs(element), order: session.state?.order };
  });

  addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const [across, down] = [event.clientX - drag.x, event.clientY - drag.y];
    const element = board.element(drag.key);
    if (!element || (!drag.at && Math.hypot(across, down) < TAP_SLOP)) return;
    if (!drag.at) board.hold(drag.key);
    drag.at = { ...drag.from, x: drag.from.x + across, y: drag.from.y + down };
    put(element, drag.at);
    const going = destination(drag);
    if (typeof going === "number") moveCard(session, drag.key, going);
    else board.pile.classList.toggle("target", !drag.move && session.can(going ?? ""));
  });

  /** @param {PointerEvent} event */
  function drop(event) {
    if (drag?.pointer !== event.pointerId) return;
    const dropped = drag;
    drag = undefined;
    if (!dropped.at) return;
    swallowClick = true;
    const going = event.type === "pointerup" ? destination(dropped) : undefined;
    // A card that only passed over its neighbours hasn't been put in a new order.
    if (typeof going !== "number") session.update({ order: dropped.order });
    if (typeof going !== "string" || !session.can(going)) return letGo();
    // A discard shows as picked, for its prompt and in case the player is asked to confirm.
    if (!dropped.move) session.update({ selected: dropped.key });
    session.play(going);
    letGo();
  }
  addEventListener("pointerup", drop);
  addEventListener("pointercancel", drop);

  board.root.addEventListener(
    "click",
    (event) => {
      if (swallowClick && event.detail) event.stopPropagation();
      swallowClick = false;
    },
    { capture: true },
  );

  session.afterDrawing((state, before) => {
    const { view } = state;
    const isGone = drag && (drag.move ? !can(state, drag.move) : !view.hand.includes(drag.key));
    if (drag && (isGone || view.result || view.deal !== before?.view.deal)) {
      drag = undefined;
      letGo();
    }
  });
}
