// Puts a card in its place at once, and lets the eye catch up. Nothing waits for motion.

/** @import {Box} from "./rows.js" */
import { preferences } from "../preferences.js";

const EASING = "cubic-bezier(0.2, 0.7, 0.2, 1)";
/** @type {Record<string, number>} */
const SLOWNESS = { relaxed: 1.6, normal: 1, fast: 0.45 };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const wantsMotion = () => !calm.matches;

/** @param {number} milliseconds At the normal speed. */
export const paced = (milliseconds) => milliseconds * (SLOWNESS[preferences().speed] ?? 1);

/** @type {(length: number) => number} A layer that lies between pixels is blurred. */
const onPixel = (length) => Math.round(length * devicePixelRatio) / devicePixelRatio;

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
export function put(element, box) {
  element.style.width = `${box.width}px`;
  element.style.height = `${box.height}px`;
  element.style.transform = `translate(${onPixel(box.x)}px, ${onPixel(box.y)}px)`;
}

/**
 * Where the card is on screen, even in mid-flight.
 * @param {HTMLElement} element
 * @returns {Box}
 */
export function whereIs(element) {
  const { a: scale, e: x, f: y } = new DOMMatrix(getComputedStyle(element).transform);
  return { x, y, width: element.offsetWidth * scale, height: element.offsetHeight * scale };
}

/**
 * @param {HTMLElement} element
 * @param {Box | undefined} from Without it, the card just appears.
 * @param {Box} to
 * @param {number} [delay] In milliseconds.
 */
export function glide(element, from, to, delay = 0) {
  for (const running of element.getAnimations()) running.cancel();
  put(element, to);
  if (!from || !wantsMotion()) return;
  const start = `translate(${from.x}px, ${from.y}px) scale(${from.width / to.width})`;
  const end = `${element.style.transform} scale(1)`;
  const far = Math.hypot(from.x - to.x, from.y - to.y) > to.height;
  // A card that crosses the table flies over the others.
  const lifted = far ? { zIndex: 60 } : {};
  const frames = [
    { transform: start, ...lifted, opacity: delay ? 0 : 1 },
    { opacity: 1, offset: 0.01 },
    { transform: end, ...lifted, opacity: 1 },
  ];
  const duration = paced(far ? 380 : 200);
  element.animate(frames, { easing: EASING, duration, delay: paced(delay), fill: "backwards" });
}
