// The scores, whose turn it is, the goal, and how many are watching.

/** @import {Session} from "./session.js" */
import { label } from "../cards/names.js";
import { find, showText } from "../dom.js";
import { levelTitle, namesIn, ratingAndTag } from "./names.js";
import { isAtShowdown, latest } from "./state.js";

/** @param {Session} session */
export function attachStatus(session) {
  session.observe((state) => {
    const { view, facts } = state;
    for (const [seat, name] of namesIn(state).entries()) {
      const { level, covered } = latest(state).seats[seat];
      const isStoodIn = covered && !latest(state).paused && latest(state).phase !== "over";
      let [title, role] = level ? [facts.botNames[level], levelTitle(level)] : [name, ""];
      if (seat !== view.seat) role ||= ratingAndTag(view.seats[seat]);
      if (isStoodIn) [title, role] = seat === view.seat ? ["Stand-in", ""] : [name, "Stand-in bot"];
      const plate = find(seat === view.seat ? "#my-plate" : "#rival-plate");
      find(".name", plate).textContent = title;
      showText(find(".role", plate), role);
      find(".score", plate).textContent = String(view.scores[seat]);
      plate.classList.toggle("to-move", view.turn === seat);
    }
    const { watchers } = latest(state);
    find("#watchers").hidden = !watchers;
    find("#watchers b").textContent = watchers.toLocaleString();
    // A showdown's cards can reach the left corner.
    find("#watchers").classList.toggle("at-showdown", isAtShowdown(state));
    find("#watchers span").classList.toggle("unseen", isAtShowdown(state));
    const limit = view.knock_limit ? `Knock ${view.knock_limit}` : "Gin only";
    const doubled = view.multiplier > 1;
    const { deals } = view.settings;
    const length = deals && deals > 1 ? `Deal ${view.deal || 1} of ${deals}` : "One deal";
    const target = view.target ? `${view.columns ? "3 ×" : "To"} ${view.target}` : length;
    find("#target").textContent = doubled ? `${target} ♠\ufe0e×2` : target;
    find("#limit").textContent = view.deal ? limit : "Rules";
    const setByUpcard = view.settings.upcard_sets_limit && view.first_upcard;
    find("#goal").classList.toggle("varies", Boolean(setByUpcard));
    const thisDeal = setByUpcard && `First upcard ${label(setByUpcard)}: ${limit.toLowerCase()}`;
    showText(find("#this-deal"), thisDeal ? `${thisDeal}${doubled ? ", scores double" : ""}` : "");
    const isMyMove = latest(state).legal.length > 0;
    document.title = `${isMyMove ? "● Your turn" : "Gin Rummy"} · Undercut`;
  });
}
