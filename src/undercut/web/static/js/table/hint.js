// The Hint button, in games against a bot.

/** @import {Session} from "./session.js" */
import { advice } from "../board/advice.js";
import { find, showText } from "../dom.js";

/** @param {Session} session */
export function attachHint(session) {
  const button = document.querySelector("#hint");
  const notice = find("#advice");
  button?.addEventListener("click", async () => {
    const asked = session.state?.view;
    if (!asked || asked.turn !== asked.seat) return;
    showText(notice, "Thinking…");
    const hint = await session.ask("hint");
    if (!hint || hint.step !== session.state?.view.step) return showText(notice, "");
    showText(notice, `Hint: ${advice(hint.move, asked.upcard)}. ${hint.reason}`);
    session.update({ selected: hint.move.split(" ")[1] });
  });
  notice.addEventListener("click", () => showText(notice, ""));
  session.observe(({ view }, before) => {
    button?.setAttribute("aria-disabled", String(view.turn !== view.seat));
    if (view.step !== before?.view.step) showText(notice, "");
  });
}
