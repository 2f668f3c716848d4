// Which moments get a sound or a celebration.

/** @import {Session} from "./session.js" */
import { sound } from "../sounds.js";
import { celebrate } from "./celebrate.js";
import { isCutShort, isLastMoveByStandIn } from "./stand-in.js";

/** @param {Session} session */
export function attachEffects(session) {
  session.observe(({ view }, before) => {
    if (!before || view.step === before.view.step) return;
    const isGin = view.result?.kind.endsWith("gin");
    if (view.winner === view.seat) sound("win");
    else if (isGin) sound("gin");
    else sound(view.result && view.result.kind !== "dead" ? "knock" : "card");
    const isOwnWork = view.result?.winner === view.seat && !isLastMoveByStandIn(view);
    if (isGin && isOwnWork && !isCutShort(view)) celebrate(document.body);
    // A bot answers at once, so only a friend's move is worth a chime.
    const isNowMine = view.turn === view.seat && before.view.turn !== view.seat;
    if (isNowMine && (document.hidden || !view.seats[1 - view.seat].bot)) sound("turn");
  });
}
