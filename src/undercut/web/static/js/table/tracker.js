// Where every card is, as far as this seat has seen.

/** @import {Session} from "./session.js" */
import { publicCards } from "../board/log.js";
import { label, RANKS, SUITS, spoken } from "../cards/names.js";
import { find, findDialog, make } from "../dom.js";
import { fillWhileOpen } from "./sheet.js";

/** @param {Session} session */
export function attachTracker(session) {
  if (!document.querySelector("#tracker")) return;
  fillWhileOpen(session, findDialog("#tracker"), ({ view }) => {
    const { pile, taken } = publicCards(view.first_upcard, view.log);
    const places = [
      { cards: view.hand, style: "mine", words: "yours" },
      { cards: taken[1 - view.seat], style: "rival", words: "in your rival's hand" },
      { cards: pile, style: "discarded", words: "discarded" },
    ];
    /** @param {string} card */
    const cell = (card) => {
      const { style, words } = places.find((p) => p.cards.includes(card)) ?? {
        style: "",
        words: "not seen",
      };
      const attributes = { class: style, role: "img", "aria-label": `${spoken(card)}, ${words}` };
      return make("td", {}, make("i", attributes, card[0].replace("T", "10")));
    };
    const rows = [...SUITS].map((suit) =>
      make(
        "tr",
        {},
        make("th", { scope: "row", class: `suit-${suit}` }, label(`A${suit}`).slice(1)),
        ...[...RANKS].map((rank) => cell(rank + suit)),
      ),
    );
    find("#tracker-cards").replaceChildren(...rows);
  });
}
