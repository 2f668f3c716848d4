// Countdowns, the turn clock and the stand-in.

/** @import {Session, State} from "./session.js" */
import { find, showText } from "../dom.js";
import { namesIn } from "./session.js";

const CALL_AFTER = Number(document.body.dataset.callAfter);

/**
 * @param {State} state
 * @param {number} elapsed Seconds since the view arrived.
 * @returns {{notice: string, action?: string, offer?: string}}
 */
export function presenceOf({ view }, elapsed) {
  const { covered, cover_in } = view.seats[1 - view.seat];
  const rival = namesIn(view)[1 - view.seat];
  if (view.phase === "over") return { notice: "" };
  if (view.seats[view.seat].covered) {
    const notice = "Time ran out. A stand-in bot is playing for you.";
    return { notice, action: "take-seat-back", offer: "Take my seat back" };
  }
  if (covered) return { notice: `A stand-in bot is playing for ${rival}.` };
  if (cover_in !== null) {
    const left = Math.max(0, Math.ceil(cover_in - elapsed));
    return { notice: `${rival} has dropped. A stand-in plays in ${left}\u00a0s.` };
  }
  const wait = view.waiting_for;
  if (wait && wait.seat !== view.seat && wait.seconds + elapsed > CALL_AFTER) {
    return { notice: "", action: "call-stand-in", offer: "Call in the stand-in" };
  }
  return { notice: "" };
}

/** @param {Session} session */
export function attachPresence(session) {
  const button = find("#seat-action");
  button.addEventListener("click", () => session.ask(button.dataset.action ?? ""));

  function show() {
    if (!session.state) return;
    const { view, receivedAt, online } = session.state;
    const elapsed = (performance.now() - receivedAt) / 1000;
    const { notice, action, offer } = presenceOf(session.state, elapsed);
    showText(find("#presence"), online ? notice : "");
    showText(button, offer ?? "");
    button.dataset.action = action;
    for (const seat of [0, 1]) {
      const clock = find(`${seat === view.seat ? "#my-plate" : "#rival-plate"} .clock`);
      const wait = view.waiting_for;
      const left =
        view.clock && wait?.seat === seat ? view.clock - wait.seconds - elapsed : undefined;
      showText(clock, left === undefined || !online ? "" : `${Math.max(0, Math.ceil(left))} s`);
      clock.classList.toggle("short", left !== undefined && left < 6);
    }
  }
  setInterval(show, 250);
  session.observe(show);
}
