// Quick phrases between friends.

/** @import {Session} from "./session.js" */
import { namesIn } from "./names.js";
import { latest } from "./state.js";

const LINGER = 6000;

/**
 * @param {Session} session
 * @param {Record<string, string>} words By the code that views carry.
 */
export function attachPhrases(session, words) {
  let timer = 0;
  for (const button of document.querySelectorAll("[data-says]")) {
    const phrase = button.getAttribute("data-says");
    button.addEventListener("click", () => session.ask("say", { phrase }));
  }
  session.observe((state, before) => {
    const { remark, seat } = latest(state);
    if (!before || !remark || remark.number === latest(before).remark?.number) return;
    if (remark.seat !== seat && !state.preferences.phrases) return;
    session.update({ remark: `${namesIn(state)[remark.seat]}: ${words[remark.phrase] ?? ""}` });
    clearTimeout(timer);
    timer = setTimeout(() => session.update({ remark: undefined }), LINGER);
  });
}
