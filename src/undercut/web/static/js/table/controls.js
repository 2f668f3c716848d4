// The two buttons, the prompt and the deadwood count.

/** @import {Session} from "./session.js" */
import { find, showText } from "../dom.js";
import { lookOn } from "./absence.js";
import { choicesFor } from "./choices.js";
import { promptFor } from "./prompt.js";
import { can, isAtShowdown } from "./state.js";

/** @param {Session} session */
export function attachControls(session) {
  const buttons = [find("#secondary"), find("#primary")];
  for (const [index, button] of buttons.entries()) {
    button.addEventListener("click", () => {
      const move = session.state && choicesFor(session.state)[index]?.move;
      if (move === "proceed") session.proceed();
      else if (move === "look-on") lookOn(session);
      else if (move) session.play(move);
    });
  }

  session.observe((state) => {
    const { view, selected, pending, facts } = state;
    const choices = choicesFor(state);
    const bright = state.hinted && choices[0]?.move === state.hinted ? 0 : 1;
    for (const [index, button] of buttons.entries()) {
      showText(button, choices[index]?.text ?? "");
      button.classList.toggle("gold", index === bright);
      button.classList.toggle("on-felt", index !== bright);
      // Not `disabled`, which would take the focus away.
      button.setAttribute("aria-disabled", String(!choices[index]?.move));
    }
    buttons[0].classList.toggle("knock", view.phase === "discard");
    buttons[0].classList.toggle("gin", choices[0]?.isGin ?? false);
    find("#prompt").textContent = promptFor(state);

    const isInPlay = view.turn !== null && !isAtShowdown(state);
    find(".controls").hidden = view.phase === "waiting";
    find("#tools").hidden = find(".deadwood").hidden = !isInPlay;
    find("#say-after").hidden = isInPlay || view.seats[1 - view.seat].bot;
    const deadwood = view.deadwood_after[pending?.move.split(" ")[1] ?? ""] ?? view.deadwood;
    const hasPreview = facts.aids && selected && can(state, `discard ${selected}`);
    const preview = hasPreview ? view.deadwood_after[selected] : undefined;
    find("#deadwood").textContent = hasPreview ? `${deadwood} → ${preview}` : String(deadwood);
    find("#deadwood").classList.toggle("low", (preview ?? deadwood) <= view.knock_limit);
  });
}
