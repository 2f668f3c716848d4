// A first game's tips. Each is shown once, at the moment that it applies.

/** @import {View} from "wire" */
/** @import {Session} from "./session.js" */
import { find, showText } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { keep, recall } from "../storage.js";

/** @type {{name: string, applies: (view: View) => boolean, text: (view: View) => string}[]} */
const TIPS = [
  {
    name: "aim",
    applies: () => true,
    text: () => "Collect melds: three or more of one rank, or in a row in one suit.",
  },
  {
    name: "knock",
    applies: (view) => view.legal.some((move) => move.startsWith("knock")),
    text: () => "Knocking ends the deal. You score if you have less deadwood than your rival.",
  },
  {
    name: "deadwood",
    applies: (view) => view.phase === "discard",
    text: () => "Cards in no meld are deadwood. High ones count most, so shed those first.",
  },
  {
    name: "goal",
    applies: (view) => view.phase === "draw",
    text: ({ knock_limit }) =>
      `Get your deadwood down to ${knock_limit} and you can knock to end the deal.`,
  },
  {
    name: "meld",
    applies: (view) => view.melds.length > 0,
    text: () => "Cards on a gold line are a meld. They count nothing, so keep them.",
  },
  {
    name: "upcard",
    applies: (view) => view.phase === "draw",
    text: () => "Take the face-up card only if it makes a meld. Otherwise, draw.",
  },
];

/** @param {Session} session */
export function attachCoach(session) {
  const coach = find("#coach");
  /** @type {(typeof TIPS)[number] | undefined} */
  let tip;
  const graduate = () => {
    prefer({ tips: false });
    keep("tips", []);
  };
  find("button", coach).addEventListener("click", () => {
    graduate();
    session.update({});
  });

  session.observe(({ view }, before) => {
    if (preferences().tips && view.step !== before?.view.step) {
      /** @type {string[]} */
      const read = recall("tips", []);
      const isMyTurn = view.turn === view.seat;
      const next = TIPS.find((each) => !read.includes(each.name) && each.applies(view));
      if (view.winner !== null || (view.result && read.length === TIPS.length)) graduate();
      else if (next && view.turn !== null && (isMyTurn || !tip)) {
        tip = next;
        keep("tips", [...read, next.name]);
      }
    }
    // A tip stays until the next replaces it, so that the table doesn't shift from turn to turn.
    coach.hidden = !tip || !preferences().tips || view.turn === null;
    showText(find("p", coach), tip?.text(view) ?? "");
  });
}
