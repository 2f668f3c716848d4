// What the two buttons, the pile and a second tap would do. Pure.

/** @import {State} from "./state.js" */
import { label } from "../cards/names.js";
import { justDrawn } from "./scene.js";
import { can, pastShowdown } from "./state.js";

/**
 * @typedef {object} Choice
 * @property {string} text
 * @property {string} [move] A move, "proceed" or "look-on". Without one, the button is dimmed.
 * @property {boolean} [isGin]
 */

/**
 * The card that Discard would throw. Quick discard spares picking the one just drawn.
 * @param {State} state
 */
export function cardToThrow(state) {
  const drawn = state.preferences.quickDiscard ? justDrawn(state.view) : undefined;
  return state.selected ?? (can(state, `discard ${drawn}`) ? drawn : undefined);
}

/**
 * The quiet button's choice, then the bright one's.
 * @param {State} state
 * @returns {(Choice | undefined)[]}
 */
export function choicesFor(state) {
  const { view, upcoming, selected, pending, absence, lookingAt = 0 } = state;
  /** @type {(text: string, move: string) => Choice} */
  const choice = (text, move) => (can(state, move) ? { text, move } : { text });
  if (pastShowdown(state)) {
    const next = absence?.showdowns[lookingAt + 1];
    return [
      undefined,
      { text: next ? `See deal ${next.deal}` : "Back to the game", move: "look-on" },
    ];
  }
  if (view.phase === "over") return [undefined, { text: "See the result", move: "proceed" }];
  if (view.result) {
    const isOpen = upcoming || (can(state, "next") && !state.dismissed);
    const text = upcoming?.phase === "over" ? "See the end" : "Next deal";
    return [undefined, isOpen ? { text, move: "proceed" } : { text }];
  }
  if (pending) {
    return ["draw", "take"].includes(pending.move) ? [{ text: "Knock" }, { text: "Discard" }] : [];
  }
  if (view.turn !== view.seat) return [];
  if (view.phase !== "discard") {
    return [
      choice(`Take ${label(view.upcard ?? "")}`, "take"),
      view.phase === "offer" ? choice("Pass", "pass") : choice("Draw", "draw"),
    ];
  }
  const thrown = cardToThrow(state);
  const text = thrown && !selected ? `Discard ${label(thrown)}` : "Discard";
  const discard = choice(text, `discard ${thrown}`);
  if (can(state, "knock")) return [{ text: "Big Gin", move: "knock", isGin: true }, discard];
  const move = `knock ${selected}`;
  if (!selected || !can(state, move)) return [{ text: "Knock" }, discard];
  const left = view.deadwood_after[selected];
  return [{ text: left ? `Knock: ${left}` : "Gin", move, isGin: !left }, discard];
}
