// The player's level and totals.

/** @import {PuzzleProgress} from "wire" */
import { find, make, showText } from "../dom.js";

/** @param {PuzzleProgress} progress */
function toGo({ level, to_go }) {
  if (to_go === null) return "You are at the top level.";
  return to_go === 1
    ? `One more right answer takes you to level ${level + 1}.`
    : `${to_go} right answers in a row take you to level ${level + 1}.`;
}

/** @param {number} count */
function ownDue(count) {
  if (count < 2) return count ? "One of your own blunders is due, under All themes." : "";
  return `${count} of your own blunders are due, under All themes.`;
}

/** @param {PuzzleProgress} progress */
export function showProgress(progress) {
  const { level, top_level, solved, tried, streak, own_due } = progress;
  showText(find("#level"), `Puzzle level: ${level} of ${top_level}`);
  showText(find("#to-go"), toGo(progress));
  showText(find("#own-due"), ownDue(own_due));
  const totals = Object.entries({ Solved: solved, Tried: tried, "In a row": streak });
  find("#totals").replaceChildren(
    ...totals.map(([name, n]) => make("div", {}, make("dt", {}, name), make("dd", {}, String(n)))),
  );
}
