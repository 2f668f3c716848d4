// The panel that speaks of the position on the board.

import { withCards } from "../cards/inline.js";
import { find, make } from "../dom.js";

/**
 * @typedef {object} Panel
 * @property {string} [title]
 * @property {string} [prompt] What has just happened, and what to do now.
 * @property {(string | undefined)[]} lines A paragraph each. The empty ones are left out.
 * @property {"good" | "bad"} [tone]
 * @property {HTMLElement[]} [details]
 */

/** @param {string} text */
export const paragraph = (text) => make("p", {}, ...withCards(text));

/**
 * What hasn't changed is left alone, so that a screen reader doesn't repeat it.
 * @param {HTMLElement} element
 * @param {HTMLElement[]} children
 */
function fill(element, children) {
  const isSame =
    element.children.length === children.length &&
    children.every((child, index) => child.isEqualNode(element.children[index]));
  if (!isSame) element.replaceChildren(...children);
}

/** @param {Panel} panel */
export function showPanel({ title, prompt, lines, tone, details = [] }) {
  fill(find("#comment"), [
    ...(title ? [make("h2", {}, title)] : []),
    ...(prompt ? [make("p", { class: "prompt" }, ...withCards(prompt))] : []),
    ...lines.flatMap((line) => (line ? paragraph(line) : [])),
  ]);
  find("#comment").dataset.tone = tone ?? "";
  fill(find("#details"), details);
}

export const focusPanel = () => find("#comment").focus({ preventScroll: true });

/**
 * @param {HTMLElement} button
 * @param {boolean} isShown A button that goes hands the focus to the panel.
 */
export function showButton(button, isShown) {
  if (!isShown && document.activeElement === button) focusPanel();
  button.hidden = !isShown;
}
