// The player's settings.

import { keep, recall } from "./storage.js";

const DEFAULTS = {
  theme: "auto",
  deck: "two",
  sort: "melds",
  sound: true,
  phrases: true,
  tips: true,
  shortcuts: true,
};

/** @returns {typeof DEFAULTS} */
export const preferences = () => ({ ...DEFAULTS, ...recall("preferences", {}) });

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  keep("preferences", { ...recall("preferences", {}), ...changes });
  dispatchEvent(new CustomEvent("preferred", { detail: preferences() }));
}
