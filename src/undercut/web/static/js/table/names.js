// What the two seats are called.

/** @import {Occupant} from "wire" */
/** @import {State} from "./state.js" */
import { shortened, YOU } from "../board/verdict.js";

/**
 * By seat, as this player would say them.
 * @param {State} state
 */
export const namesIn = ({ view, facts }) =>
  view.seats.map(({ name, level }, seat) => {
    if (seat === view.seat) return YOU;
    return level
      ? `${facts.botNames[level]} the bot`
      : shortened(name || facts.awaited || "Friend");
  });

/** @param {State} state */
export const rivalName = (state) => namesIn(state)[1 - state.view.seat];

/** @param {string} level */
export const levelTitle = (level) => `${level[0].toUpperCase()}${level.slice(1)} bot`;

/**
 * What goes under a person's name.
 * @param {Occupant} occupant
 */
export function ratingAndTag({ rating, tag }) {
  const rated = rating ? `${Math.round(rating.value)}${rating.is_provisional ? "?" : ""}` : "";
  return [rated, tag && `#${tag}`].filter(Boolean).join(" ");
}
