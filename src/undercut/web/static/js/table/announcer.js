// Tells a screen reader what just happened, and what to do next.

/** @import {Session, State} from "./session.js" */
import { narrate } from "../board/narration.js";
import { verdictOf } from "../board/verdict.js";
import { spoken } from "../cards/names.js";
import { find, make } from "../dom.js";
import { newRemark } from "./phrases.js";
import { presenceOf } from "./presence.js";
import { promptFor } from "./prompt.js";
import { namesIn } from "./session.js";

const KEPT = 6;

/**
 * @param {State} state
 * @param {State | undefined} before
 * @returns {(string | false | undefined)[]}
 */
function news(state, before) {
  const { view, selected } = state;
  const names = namesIn(view);
  if (view.step !== before?.view.step) {
    const isNewDeal = view.deal !== before?.view.deal;
    const verdict = view.result && verdictOf(view.result, names, spoken);
    return [
      isNewDeal &&
        view.deal > 0 &&
        `Deal ${view.deal}. You hold ${view.hand.map(spoken).join(", ")}.`,
      ...view.log
        .slice(isNewDeal ? -1 : before?.view.log.length)
        .map((l) => narrate(l, names, spoken)),
      verdict ? `${verdict.title}. ${verdict.text}` : false,
      verdict
        ? `You have ${view.scores[view.seat]}, against ${view.scores[1 - view.seat]}.`
        : false,
      view.turn === view.seat && `Deadwood ${view.deadwood}. ${promptFor(state, spoken)}`,
    ];
  }
  /** @param {State} each */
  const who = (each) => each.view.seats.map((seat) => [seat.connected, seat.covered]).join();
  const isNewChoice = selected !== before.selected && selected && view.turn === view.seat;
  const left =
    document.body.dataset.aids === "on" ? view.deadwood_after[selected ?? ""] : undefined;
  return [
    who(state) !== who(before) && (presenceOf(state, 0).notice || "Both players are here."),
    Boolean(isNewChoice) && left !== undefined && `Without it, ${left} deadwood.`,
    Boolean(isNewChoice) && view.legal.includes(`knock ${selected}`) && "You can knock with it.",
  ];
}

/** @param {Session} session */
export function attachAnnouncer(session) {
  const region = find("#announcer");
  let lastTip = "";
  session.observe((state, before) => {
    const shown = find("#coach").hidden ? "" : find("#coach p").textContent;
    const tip = shown !== lastTip && shown;
    lastTip = shown || lastTip;
    const text = [...news(state, before), newRemark(state, before), tip].filter(Boolean).join(" ");
    if (text) region.append(make("span", {}, `${text} `));
    if (region.children.length > KEPT) region.firstElementChild?.remove();
  });
}
