// Whether this browser is looking for a rival, or has one. Its tabs and pages share this.

import { keep, recall } from "../storage.js";

/** @typedef {{heardAt: number, offered?: string}} Memory */

// After this long with no page asking, nobody expects to be called to a game.
const LASTS = 60_000;

/** @returns {Memory | undefined} */
export function currentSearch() {
  const memory = recall("search", { heardAt: 0 });
  return Math.abs(Date.now() - memory.heardAt) < LASTS ? memory : undefined;
}

/** @param {string} [offered] The table that the player is being asked about. */
export const keepSearch = (offered) => keep("search", { heardAt: Date.now(), offered });

export const forgetSearch = () => keep("search", { heardAt: 0 });

/** @returns {string} The table of a rated game that wasn't over when this browser last saw it. */
export const ratedGame = () => recall("rated", "");

/** @param {string} table */
export const keepRatedGame = (table) => keep("rated", table);
