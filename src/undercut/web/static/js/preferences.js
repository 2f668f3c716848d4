// The player's settings.

import { keep, recall } from "./storage.js";

export const DEFAULTS = {
  theme: "auto",
  deck: "two",
  print: "standard",
  speed: "normal",
  sort: "melds",
  quickDiscard: false,
  sound: true,
  phrases: true,
  tips: true,
  shortcuts: true,
};

/** @typedef {typeof DEFAULTS} Preferences */

/** @type {Preferences | undefined} */
let current;

export function preferences() {
  current ??= { ...DEFAULTS, ...recall("preferences", {}) };
  return current;
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  keep("preferences", { ...recall("preferences", {}), ...changes });
  current = { ...preferences(), ...changes };
  dispatchEvent(new CustomEvent("preferred", { detail: current }));
}
