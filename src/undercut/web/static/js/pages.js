// What every page does: draw the cards that it lists in data-cards, and send a form only once.

import { mini } from "./cards/mini.js";

for (const holder of document.querySelectorAll("[data-cards]")) {
  const cards = (holder.getAttribute("data-cards") ?? "").split(" ").map(mini);
  for (const [index, card] of cards.entries()) {
    card.style.setProperty("--from-middle", String(index - (cards.length - 1) / 2));
  }
  holder.replaceChildren(...cards);
}

// A second tap would make a second player, and lose the cookie of the one who got the seat.
const PATIENCE = 8000;
let submittedAt = 0;
addEventListener("pageshow", () => {
  submittedAt = 0;
});
addEventListener("submit", (event) => {
  if (!(/** @type {Element} */ (event.target).matches("[method=post]:not([data-asks])"))) return;
  if (Date.now() - submittedAt < PATIENCE) event.preventDefault();
  else submittedAt = Date.now();
});
