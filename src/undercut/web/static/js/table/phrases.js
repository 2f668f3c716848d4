// Quick phrases between friends.

/** @import {Session, State} from "./session.js" */
import { find, showText } from "../dom.js";
import { preferences } from "../preferences.js";
import { namesIn } from "./session.js";

const LINGER = 4000;
// Views carry a phrase's code.
const WORDS = new Map(
  [...find("#phrase-choices").querySelectorAll("button")].map((b) => [b.value, b.textContent]),
);

/**
 * What has just been said, unless it is muted.
 * @param {State} state
 * @param {State | undefined} before
 */
export function newRemark({ view }, before) {
  const { remark } = view;
  if (!before || !remark || remark.number === before.view.remark?.number) return "";
  if (remark.seat !== view.seat && !preferences().phrases) return "";
  return `${namesIn(view)[remark.seat]}: ${WORDS.get(remark.phrase) ?? ""}`;
}

/** @param {Session} session */
export function attachPhrases(session) {
  let timer = 0;
  find("#phrase-choices").addEventListener("submit", ({ submitter }) => {
    session.ask("say", { phrase: submitter?.getAttribute("value") });
  });
  session.observe((state, before) => {
    const said = newRemark(state, before);
    if (!said) return;
    showText(find("#remark"), said);
    clearTimeout(timer);
    timer = setTimeout(() => showText(find("#remark"), ""), LINGER);
  });
}
