// What the tests ask of a page. This is evaluated there, as the body of a function.
// biome-ignore-all lint/correctness/noUnusedVariables: The tests call them by name.

const isDisplayed = (element) =>
  !element || (getComputedStyle(element).display !== "none" && isDisplayed(element.parentElement));

const isShown = (element) =>
  element.getClientRects().length > 0 &&
  getComputedStyle(element).visibility === "visible" &&
  !element.closest(".unseen, details:not([open]) > :not(summary)");

const shown = (selector, root = document) => [...root.querySelectorAll(selector)].filter(isShown);

const usable = (selector, text = "") =>
  shown(selector).filter(
    (element) =>
      element.textContent.trim().startsWith(text) &&
      !element.matches(":disabled, [aria-disabled=true]"),
  );

const describe = (element) => `${element.cloneNode().outerHTML} ${element.textContent.trim()}`;

const isStill = () =>
  document
    .getAnimations()
    .every(({ playState, effect }) => playState !== "running" || effect.getTiming().iterations > 1);

/** Where a click would reach the last usable match, if it would now. */
function pointOn(selector, text) {
  const element = usable(selector, text).at(-1);
  if (!element || !isStill()) return null;
  const hit = () => {
    const { left, top, width, height } = element.getClientRects()[0];
    // A fanned card shows only its left edge.
    return [0.5, 0.15]
      .map((share) => [Math.round(left + width * share), Math.round(top + height / 2)])
      .find((point) => element.contains(document.elementFromPoint(...point)));
  };
  if (!hit()) element.scrollIntoView({ block: "nearest", behavior: "instant" });
  return hit();
}

/** What the table is waiting for from the player. */
function awaited() {
  if (shown(".verdict, #ending").length) return "nothing";
  if (shown("#confirm-yes").length) return "confirmation";
  if (usable("#primary", "Pass").length) return "pass";
  if (usable("#stock").length) return "draw";
  return shown("[data-hand] [data-card]").length === 11 ? "discard" : null;
}

/** What runs off the side of the window, or makes a dialog scroll sideways. */
function overflowing() {
  const isOutside = (element) => {
    const { left, right } = element.getBoundingClientRect();
    return left < -1 || right > innerWidth + 1;
  };
  const scrollers = [document.documentElement, ...shown("dialog")];
  return [
    ...scrollers.filter((element) => element.scrollWidth > element.clientWidth + 1),
    ...shown("a, button, input, select, h1, h2, p, dialog, [data-card]").filter(isOutside),
  ].map((element) => describe(element).slice(0, 200));
}

/** The parts of a panel that are far taller than what is in them. */
function stretched(selector) {
  const room = 4 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const isStretched = (element) => {
    const contents = new Range();
    contents.selectNodeContents(element);
    const least = Number.parseFloat(getComputedStyle(element).minHeight) || 0;
    return (
      element.offsetHeight > Math.max(contents.getBoundingClientRect().height + room, least + 1)
    );
  };
  return shown(`${selector}, ${selector} > *, ${selector} :is(button, .button)`)
    .filter((element) => !element.matches(".shield") && isStretched(element))
    .map((element) => `${element.offsetHeight}px: ${describe(element).slice(0, 200)}`);
}

/** Shapes that the sprites didn't supply. */
const undrawn = () =>
  shown("svg")
    .flatMap((svg) => [...svg.querySelectorAll("use")])
    .filter((use) => isDisplayed(use) && !use.getBBox().width)
    .map(describe);

/** The part of each card that shows in a fan, in a screenshot that is `pixels` wide. */
const corners = (selector, pixels) =>
  shown(selector).map((card) => {
    const { left, top, width, height } = card.getBoundingClientRect();
    const sides = [
      left + width * 0.05,
      top + height * 0.05,
      left + width * 0.27,
      top + height * 0.45,
    ];
    return sides.map((side) => (side * pixels) / innerWidth);
  });
