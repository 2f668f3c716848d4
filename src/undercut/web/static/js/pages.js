// Draws the cards that a page lists in data-cards.

import { mini } from "./cards/mini.js";

for (const holder of document.querySelectorAll("[data-cards]")) {
  const cards = (holder.getAttribute("data-cards") ?? "").split(" ").map(mini);
  for (const [index, card] of cards.entries()) {
    card.style.setProperty("--from-middle", String(index - (cards.length - 1) / 2));
  }
  holder.replaceChildren(...cards);
}
