// A first game's tips, each building on the last.

/** @import {View} from "wire" */
/** @import {Session} from "./session.js" */
import { find, showText } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { keep, recall } from "../storage.js";

/** @type {{applies: (view: View) => boolean, text: (view: View) => string}[]} */
const TIPS = [
  {
    applies: () => true,
    text: () => "Collect melds: three or more of one rank, or in a row in one suit.",
  },
  {
    applies: (view) => view.phase === "discard",
    text: () => "Cards in no meld are deadwood. High ones count most, so shed those first.",
  },
  {
    applies: (view) => view.phase !== "discard",
    text: ({ knock_limit }) =>
      knock_limit
        ? `Get your deadwood down to ${knock_limit}, and you can knock to end the deal.`
        : "Meld all ten of your cards to go gin and win the deal.",
  },
  {
    applies: () => true,
    text: () => "Less deadwood wins the deal. A knocker who loses is undercut, and pays extra.",
  },
  {
    applies: () => true,
    text: () => "An upcard is usually worth taking only if it makes a meld.",
  },
  {
    applies: (view) => view.melds.length > 0,
    text: () => "Cards on a gold line are a meld. They count nothing, so keep them.",
  },
];

/** @param {Session} session */
export function attachCoach(session) {
  const coach = find("#coach");
  const graduate = () => {
    prefer({ tips: false });
    keep("tip", 0);
  };
  find("button", coach).addEventListener("click", () => {
    graduate();
    session.update({});
  });

  session.observe(({ view }, before) => {
    const index = recall("tip", 0);
    // Only the player's own move turns the page, so that no tip goes by unread.
    const hasMoved = before?.view.turn === view.seat && view.step !== before.view.step;
    const isDone = view.winner !== null || (view.result && index === TIPS.length - 1);
    if (preferences().tips && isDone) graduate();
    else if (preferences().tips && hasMoved && TIPS[index + 1]?.applies(view))
      keep("tip", index + 1);
    coach.hidden = !preferences().tips || view.turn === null;
    showText(find("p", coach), TIPS[recall("tip", 0)]?.text(view) ?? "");
  });
}
