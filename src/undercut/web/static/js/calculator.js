// The deadwood calculator page. The server does the counting.

/** @import {Outcome, Spread} from "wire" */
/** @import {Group} from "./board/scene.js" */
import { afterLayoffs, meldsFirst, showdownScene } from "./board/scene.js";
import { YOU } from "./board/verdict.js";
import { face } from "./cards/face.js";
import { mini } from "./cards/mini.js";
import { RANKS, SUITS, spoken } from "./cards/names.js";
import { find, findInput, make } from "./dom.js";
import { request } from "./request.js";

/** @typedef {{spreads: Spread[], result?: Outcome, note?: string}} Answer */

const form = find("#calculator");
const inputs = [findInput("[name=hand]"), findInput("[name=rival]")];
/** @type {string[][]} */
let hands = [[], []];
let latest = 0;

/** @param {Group[]} groups */
const spread = (groups) =>
  make(
    "div",
    { class: "spread" },
    ...groups.map(({ cards, meld }) =>
      make("span", { class: meld ? "group meld" : "group" }, ...cards.map(mini)),
    ),
  );

/**
 * @param {Answer} answer
 * @returns {HTMLElement[]}
 */
function describe({ spreads, result, note }) {
  const scene = result && showdownScene(0, result, 0, [YOU, "Rival"]);
  if (scene?.showdown) {
    const { layoffs, captions, verdict } = scene.showdown;
    const sides = [scene.mine, scene.theirs].flatMap((groups, side) => [
      spread(afterLayoffs(groups, layoffs)),
      make("p", {}, captions[side]),
    ]);
    return [...sides, make("h2", {}, verdict.title), make("p", {}, verdict.text)];
  }
  const sides = spreads.flatMap(({ melds, deadwood }, side) => {
    const caption = make("h2", {}, `${side ? "Rival's deadwood" : "Deadwood"}: ${deadwood}`);
    return hands[side].length ? [spread(meldsFirst(hands[side], melds)), caption] : [];
  });
  return [...sides, make("p", {}, note ?? (sides.length ? "" : "Type a hand, or tap its cards."))];
}

async function calculate() {
  const asked = ++latest;
  try {
    /** @type {Answer} */
    const answer = await request("/page/calculate", {
      hand: inputs[0].value,
      rival: inputs[1].value,
    });
    if (asked !== latest) return;
    hands = answer.spreads.map(({ melds, loose }) => [...melds.flat(), ...loose]);
    find("#answer").replaceChildren(...describe(answer));
    markPicked();
  } catch (error) {
    if (asked === latest) find("#answer").textContent = /** @type {Error} */ (error).message;
  }
}

function markPicked() {
  for (const button of find("#picker").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(hands.flat().includes(button.value)));
    button.classList.toggle("rival", hands[1].includes(button.value));
  }
}

/** @param {string} card */
function toggle(card) {
  const side = Number(findInput("[name=side][value=rival]").checked);
  const wasHeld = hands[side].includes(card);
  hands = hands.map((hand) => hand.filter((held) => held !== card));
  if (!wasHeld) hands[side].push(card);
  for (const [index, input] of inputs.entries()) input.value = hands[index].join(" ");
  markPicked();
  calculate();
}

for (const suit of SUITS) {
  const buttons = [...RANKS].map((rank) => {
    const card = rank + suit;
    const attributes = {
      type: "button",
      value: card,
      "aria-label": spoken(card),
    };
    const button = make("button", attributes, face(card));
    button.addEventListener("click", () => toggle(card));
    return button;
  });
  find("#picker").append(make("div", {}, ...buttons));
}

let pause = 0;
for (const type of ["input", "reset", "submit"]) {
  form.addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    clearTimeout(pause);
    pause = setTimeout(calculate, 250);
  });
}
calculate();
