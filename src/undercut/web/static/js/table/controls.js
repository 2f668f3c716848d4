// The two buttons, the prompt and the deadwood count.

/** @import {Session, State} from "./session.js" */
import { label } from "../cards/names.js";
import { find, showText } from "../dom.js";
import { promptFor } from "./prompt.js";

/** @typedef {{text: string, move: string, isGin?: boolean}} Choice */

// A button that has just changed its meaning ignores the second half of a double tap.
const SETTLE = 400;
const hasAids = document.body.dataset.aids === "on";

/**
 * The quiet button's choice, then the bright one's.
 * @param {State} state
 * @returns {(Choice | undefined)[]}
 */
function choicesFor({ view, upcoming, selected }) {
  if (view.phase === "over") return [undefined, { text: "See the result", move: "proceed" }];
  if (view.result) {
    return [undefined, { text: "Next deal", move: upcoming || view.legal.length ? "proceed" : "" }];
  }
  if (view.turn !== view.seat) return [];
  if (view.phase !== "discard") {
    return [
      { text: `Take ${label(view.upcard ?? "")}`, move: "take" },
      view.phase === "offer" ? { text: "Pass", move: "pass" } : { text: "Draw", move: "draw" },
    ];
  }
  const discard = { text: "Discard", move: `discard ${selected}` };
  if (view.legal.includes("knock")) {
    return [{ text: "Big Gin", move: "knock", isGin: true }, discard];
  }
  const left =
    selected && view.legal.includes(`knock ${selected}`)
      ? view.deadwood_after[selected]
      : undefined;
  const knock = left === undefined ? "Knock" : left ? `Knock: ${left}` : "Gin";
  return [{ text: knock, move: `knock ${selected}`, isGin: left === 0 }, discard];
}

/** @param {Session} session */
export function attachControls(session) {
  const buttons = [find("#secondary"), find("#primary")];
  /** @type {(Choice | undefined)[]} */
  let choices = [];
  let lastTap = { move: "", at: 0 };
  /** @param {string} move */
  const isOpen = (move) => move === "proceed" || session.can(move);

  for (const [index, button] of buttons.entries()) {
    button.addEventListener("click", (event) => {
      const move = choices[index]?.move ?? "";
      const isEcho = event.detail > 1 && event.timeStamp - lastTap.at < SETTLE;
      if (isEcho && move !== lastTap.move) return;
      lastTap = { move, at: event.timeStamp };
      if (move === "proceed") session.proceed();
      else session.play(move);
    });
  }

  session.observe((state) => {
    const { view, selected } = state;
    choices = choicesFor(state);
    for (const [index, button] of buttons.entries()) {
      showText(button, choices[index]?.text ?? "");
      // Not `disabled`, which would take the focus away.
      button.setAttribute("aria-disabled", String(!isOpen(choices[index]?.move ?? "")));
    }
    buttons[0].classList.toggle("knock", view.phase === "discard");
    buttons[0].classList.toggle("gin", choices[0]?.isGin ?? false);
    find("#prompt").textContent = promptFor(state);
    const deadwood = view.result?.spreads[view.seat].deadwood ?? view.deadwood;
    const preview =
      hasAids && selected && session.can(`discard ${selected}`)
        ? view.deadwood_after[selected]
        : undefined;
    const count = preview === undefined ? String(deadwood) : `${deadwood} → ${preview}`;
    find("#deadwood").textContent = view.deal ? count : "–";
    find("#deadwood").classList.toggle(
      "low",
      Boolean(view.deal) && (preview ?? deadwood) <= view.knock_limit,
    );
  });
}
