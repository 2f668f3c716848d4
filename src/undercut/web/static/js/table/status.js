// The scores, whose turn it is, and trouble with the line.

/** @import {Session} from "./session.js" */
import { label } from "../cards/names.js";
import { find, showText } from "../dom.js";
import { namesIn } from "./session.js";

/** @param {Session} session */
export function attachStatus(session) {
  session.observe(({ view, online, trouble }) => {
    for (const [seat, name] of namesIn(view).entries()) {
      const plate = find(seat === view.seat ? "#my-plate" : "#rival-plate");
      find(".name", plate).textContent = view.seats[seat].covered ? `Stand-in (${name})` : name;
      find(".score", plate).textContent = String(view.scores[seat]);
      plate.classList.toggle("to-move", view.turn === seat);
    }
    const limit = view.knock_limit ? `Knock ${view.knock_limit}` : "Gin only";
    const doubled = view.multiplier > 1;
    const target = view.target ? `To ${view.target}` : "One deal";
    find("#target").textContent = doubled ? `${target} ♠\ufe0e×2` : target;
    find("#limit").textContent = view.deal ? limit : "Rules";
    const setByUpcard = view.settings.upcard_sets_limit && view.first_upcard;
    find("#goal").classList.toggle("varies", Boolean(setByUpcard));
    const thisDeal = setByUpcard && `First upcard ${label(setByUpcard)}: ${limit.toLowerCase()}`;
    showText(find("#this-deal"), thisDeal ? `${thisDeal}${doubled ? ", scores double" : ""}` : "");
    find("#offline").hidden = online;
    showText(find("#trouble"), trouble);
    const isMyMove = view.legal.length > 0;
    document.title = `${isMyMove ? "● Your turn" : "Gin Rummy"} · Undercut`;
  });
}
