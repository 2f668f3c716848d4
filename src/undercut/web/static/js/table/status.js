// The scores, whose turn it is, and notices about who is here.

/** @import {Session, State} from "./session.js" */
import { find, showText } from "../dom.js";
import { namesIn } from "./session.js";

/** @param {State} state */
function presenceNotice({ view, receivedAt }) {
  const { covered, cover_in } = view.seats[1 - view.seat];
  const rival = namesIn(view)[1 - view.seat];
  if (view.phase === "over") return "";
  if (covered) return `A stand-in bot is playing for ${rival}.`;
  if (cover_in === null) return "";
  const left = Math.max(0, Math.ceil(cover_in - (performance.now() - receivedAt) / 1000));
  return `${rival} has dropped. A stand-in plays in ${left} s.`;
}

/** @param {Session} session */
export function attachStatus(session) {
  const showPresence = () => {
    if (session.state) showText(find("#presence"), presenceNotice(session.state));
  };
  setInterval(showPresence, 250);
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
    showPresence();
  });
}
