import assert from "node:assert/strict";
import { test } from "node:test";
import { cardsOf } from "../../src/undercut/web/static/js/board/rows.js";
import { UNKNOWN } from "../../src/undercut/web/static/js/board/scene.js";
import { DEFAULTS } from "../../src/undercut/web/static/js/preferences.js";
import { choicesFor } from "../../src/undercut/web/static/js/table/choices.js";
import { promptFor } from "../../src/undercut/web/static/js/table/prompt.js";
import { sceneOf } from "../../src/undercut/web/static/js/table/scene.js";
import { can, received, sent } from "../../src/undercut/web/static/js/table/state.js";
import { holding, showdown, state, view } from "./states.js";

const movesOn = (each) => choicesFor(each).map((choice) => choice?.move);

test("a discard shows as made and waiting, and no second move can be made", () => {
  const after = sent(state(holding("QS"), { line: "offline" }), "discard 8C");
  const scene = sceneOf(after);
  assert.deepEqual([scene.pile, scene.waiting, scene.hidden], [["KH", "8C"], "8C", 10]);
  assert.equal(cardsOf(scene.mine).length, 10);
  assert.ok(!scene.mine.some(({ meld, cards }) => meld && cards.includes("7C")));
  assert.equal(can(after, "discard QS"), false);
  assert.deepEqual(movesOn({ ...after, selected: "QS" }), []);
  assert.match(promptFor(after), /^Discarding the 8♣.*when the connection is back/);
});

test("with no connection, the rival isn't said to be thinking", () => {
  const theirs = view({ turn: 1, legal: [], log: ["0 draw", "0 discard KH"] });
  assert.match(promptFor(state(theirs)), /is thinking/);
  assert.match(promptFor(state(theirs, { line: "offline" })), /when the connection is back/);
});

test("a draw shows face down, and a take face up", () => {
  const [drawn, taken] = ["draw", "take"].map((move) => sceneOf(sent(state(), move)));
  assert.deepEqual([cardsOf(drawn.mine).at(-1), drawn.stock, drawn.pile], [UNKNOWN, 30, ["KH"]]);
  assert.deepEqual([cardsOf(taken.mine).at(-1), taken.stock, taken.pile], ["KH", 31, []]);
});

test("a move waits through other news, until the view has moved on", () => {
  const waiting = received(sent(state(), "draw"), view({ scores: [1, 1] }), 5);
  assert.equal(waiting.pending.move, "draw");
  assert.equal(received(waiting, holding("QS"), 6).pending, undefined);
  const acknowledged = { ...waiting, pending: { move: "draw", isDurable: true } };
  assert.equal(received(acknowledged, view(), 6).pending, undefined);
});

test("a pick from before a draw is dropped, and one made while it travels is kept", () => {
  const waiting = sent(state(view(), { selected: "AS" }), "draw");
  assert.equal(received(waiting, holding("QS"), 1).selected, undefined);
  assert.equal(received({ ...waiting, selected: "2D" }, holding("QS"), 1).selected, "2D");
  assert.equal(received(state(view(), { selected: "AS" }), holding("QS"), 1).selected, undefined);
});

test("a showdown stays until it is dismissed, however many deals go by", () => {
  const later = [2, 3].reduce((s, deal) => received(s, view({ deal }), 1), state(showdown()));
  assert.deepEqual([later.view.deal, later.upcoming.deal], [1, 3]);
  assert.equal(received(state(showdown(), { dismissed: true }), view({ deal: 2 }), 1).view.deal, 2);
});

test("quick discard offers the card just drawn, but never one just taken or a knock", () => {
  const quick = { preferences: { ...DEFAULTS, quickDiscard: true } };
  const canKnock = holding("QS");
  canKnock.legal.push("knock QS");
  assert.deepEqual(movesOn(state(canKnock, quick)), [undefined, "discard QS"]);
  assert.deepEqual(movesOn(state(holding("KH", "take"), quick)), [undefined, undefined]);
  assert.deepEqual(movesOn(state(holding("QS"))), [undefined, undefined]);
});
