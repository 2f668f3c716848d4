// A shower of suits.

import { wantsMotion } from "../board/motion.js";
import { make } from "../dom.js";

const PIECES = 44;

/** @param {HTMLElement} over */
export function celebrate(over) {
  if (!wantsMotion()) return;
  const shower = make("div", { class: "shower", "aria-hidden": "true" });
  over.append(shower);
  const flights = Array.from({ length: PIECES }, (_, index) => {
    const piece = shower.appendChild(make("span", {}, `${"♠♥♣♦"[index % 4]}\ufe0e`));
    const [across, up, spin] = [Math.random() - 0.5, Math.random(), Math.random() - 0.5];
    /** @type {(part: number, down: number) => string} */
    const at = (part, down) =>
      `translate(${across * 110 * part}vw, ${down}vh) rotate(${spin * 900 * part}deg)`;
    const frames = [
      { transform: at(0, 0), opacity: 1, easing: "ease-out" },
      { transform: at(0.55, -10 - up * 32), opacity: 1, offset: 0.35, easing: "ease-in" },
      { transform: at(1, 45), opacity: 0 },
    ];
    return piece.animate(frames, { duration: 1500 + up * 700, fill: "both" }).finished;
  });
  Promise.allSettled(flights).then(() => shower.remove());
}
