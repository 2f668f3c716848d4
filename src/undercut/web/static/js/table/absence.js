// On a player's return: what a stand-in did, and the showdowns that they missed.

/** @import {Absence} from "wire" */
/** @import {Session} from "./session.js" */
import { find } from "../dom.js";
import { keepFor, recallFor } from "../storage.js";
import { mayHaveMissed } from "./stand-in.js";

const TRY_AGAIN_AFTER = 3000;

/**
 * Goes to the next showdown that was missed, or back to the game.
 * @param {Session} session
 */
export function lookOn(session) {
  const { absence, lookingAt = -1 } = session.state ?? {};
  const isDone = !absence?.showdowns[lookingAt + 1];
  session.update(
    isDone ? { absence: undefined, lookingAt: undefined } : { lookingAt: lookingAt + 1 },
  );
}

/** @param {Session} session */
export function attachAbsence(session) {
  /** @type {number[]} The deals whose end this browser has shown, or offered to. */
  let seen = recallFor("showdowns", session.table, []);
  /** @param {number[]} deals */
  function note(...deals) {
    seen = [...new Set([...seen, ...deals])];
    keepFor("showdowns", session.table, seen);
  }

  /** @param {string} query */
  async function catchUp(query) {
    /** @type {Absence | undefined} */
    const found = await session.lookUp(`absence?${query}`);
    if (!found) return void setTimeout(catchUp, TRY_AGAIN_AFTER, query);
    const showdowns = found.showdowns.filter(({ deal }) => !seen.includes(deal));
    if (found.turns || showdowns.length) {
      // With no clock running, there is time to look first.
      const lookingAt = session.state?.facts.isSlow && showdowns.length ? 0 : undefined;
      session.update({ absence: { turns: found.turns, showdowns }, lookingAt });
    }
  }

  find("#see-missed").addEventListener("click", () => lookOn(session));
  find("#absence .dismiss").addEventListener("click", () => session.update({ absence: undefined }));

  /** Whether the player is in their seat, and has been told of all that came before. */
  let isFollowing = false;
  let wasCovered = false;
  session.observe(({ view, upcoming, line, absence, facts }, before) => {
    if (view.seats[1 - view.seat].bot && !facts.isSlow) return;
    if (view.result && !seen.includes(view.deal)) note(view.deal);
    if (before?.absence && !absence) note(...before.absence.showdowns.map(({ deal }) => deal));
    const isCovered = view.seats[view.seat].covered && view.phase !== "over";
    const wasFollowing = isFollowing;
    isFollowing = line === "online" && !upcoming && !isCovered;
    wasCovered ||= isCovered;
    // A slow game's showdown is sent only by the node that dealt past it.
    const hasSkipped = facts.isSlow && view.deal !== before?.view.deal;
    if (!isFollowing || (wasFollowing && !hasSkipped)) return;
    if (wasCovered || mayHaveMissed(view, Math.max(0, ...seen))) {
      catchUp(`deal=${view.deal}&moves=${view.log.length}`);
    }
    wasCovered = false;
  });
}
