import assert from "node:assert/strict";
import { test } from "node:test";
import { layout } from "../../src/undercut/web/static/js/board/layout.js";
import { sceneOf } from "../../src/undercut/web/static/js/table/scene.js";
import { holding, knock, showdown, state } from "./states.js";

// The stage on phones, zoomed phones, tablets and desktops, upright and on their sides.
const STAGES = [
  [188, 200],
  [320, 420],
  [375, 520],
  [390, 690],
  [568, 220],
  [667, 275],
  [768, 860],
  [1024, 610],
  [1440, 720],
  [1900, 900],
];

const takes = ["KH", "5S", "9D", "JD", "QD"];
const shown = knock(0);
shown.spreads = shown.hands.map((hand) => ({
  melds: [0, 3, 6].map((at) => hand.slice(at, at + 3)),
}));
const SCENES = [
  { ...sceneOf(state(holding("QS"))), hidden: 5, theirs: [{ cards: takes }], pile: ["6H"] },
  sceneOf(state(showdown({ result: shown }))),
];

/** As the page does it: the stage grows to what the layout needs. */
function* layouts() {
  for (const [width, height] of STAGES) {
    for (const scene of SCENES) {
      for (const [notices, rem, isLargePrint] of [
        [0, 16, false],
        [0, 16, true],
        [80, 16, true],
        [170, 32, false],
      ]) {
        const space = {
          width,
          height,
          rem,
          notices,
          verdict: 6 * rem,
          isShort: height < 300,
          isLargePrint,
        };
        space.height = Math.max(height, layout(scene, space, true).needs);
        yield [layout(scene, space, true), space, JSON.stringify([space, Boolean(scene.showdown)])];
      }
    }
  }
}

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test("every card is on the board, and clear of the notices, the words and the other zones", () => {
  for (const [{ cards, notices, words }, { width, height }, where] of layouts()) {
    for (const { key, box, zone } of cards) {
      const others = cards.filter((other) => other.zone !== zone).map((other) => other.box);
      const isInside =
        box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
      assert.ok(isInside, `${key} is off ${where}`);
      assert.ok(
        ![notices, ...words, ...others].some((each) => overlap(box, each)),
        `${key} in ${where}`,
      );
    }
  }
});

test("large print is never covered by the next card", () => {
  for (const [{ cards }, space, where] of layouts()) {
    const faces = cards.filter(({ key }) => key.length === 2 && space.isLargePrint);
    for (const [index, { key, box }] of faces.entries()) {
      const print = { ...box, width: box.width * 0.59 };
      assert.ok(
        !faces.slice(index + 1).some((later) => overlap(print, later.box)),
        `${key} in ${where}`,
      );
    }
  }
});

test("the hand and the showdown grow with the screen", () => {
  for (const scene of SCENES) {
    const [phone, tablet, desktop] = [
      [375, 520],
      [768, 860],
      [1440, 720],
    ].map(([width, height]) => {
      const { cards } = layout(scene, { width, height, rem: 16, notices: 0, verdict: 90 }, true);
      return cards.find(({ zone }) => zone === "mine").box.width;
    });
    assert.ok(tablet > 1.7 * phone && desktop > tablet, `${[phone, tablet, desktop]}`);
  }
});
