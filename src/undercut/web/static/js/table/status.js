// The scores, whose turn it is, and trouble with the line.

/** @import {Session} from "./session.js" */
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
    find("#goal").textContent = view.target ? `to\n${view.target}` : "one\ndeal";
    find("#offline").hidden = online;
    showText(find("#trouble"), trouble);
    const isMyMove = view.legal.length > 0;
    document.title = `${isMyMove ? "● Your turn" : "Gin Rummy"} · Undercut`;
  });
}
