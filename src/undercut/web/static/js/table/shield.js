// Keeps anything new from taking a tap that was meant for what was there before.

import { openDialog } from "../dialogs.js";
import { make } from "../dom.js";
import { preferences } from "../preferences.js";

// As long as a slow double tap.
const lasts = () => (preferences().speed === "relaxed" ? 900 : 500);

/**
 * @param {Element} layer The body, or a dialog above it.
 * @param {{x: number, y: number}} [spot] Without it, the whole screen is covered.
 */
function raise(layer, spot) {
  const shield = layer.appendChild(make("div", { class: spot ? "shield spot-only" : "shield" }));
  if (spot) Object.assign(shield.style, { left: `${spot.x}px`, top: `${spot.y}px` });
  // Pressing it mustn't take the focus either.
  shield.addEventListener("mousedown", (event) => event.preventDefault());
  setTimeout(() => shield.remove(), lasts());
}

export function attachShield() {
  addEventListener("click", ({ target, detail, clientX: x, clientY: y }) => {
    // Cards, and whatever does the same each time, may be tapped as fast as anyone likes.
    const isButton =
      target instanceof Element && target.closest("button:not(.card, [data-repeats])");
    if (!detail || !isButton) return;
    for (const layer of document.querySelectorAll("body, dialog[open]")) raise(layer, { x, y });
  });
}

/**
 * For a dialog that the player didn't ask for, and may be about to tap by mistake.
 * @param {HTMLDialogElement} dialog
 */
export function openUnasked(dialog) {
  openDialog(dialog);
  raise(dialog);
}
