import assert from "node:assert/strict";
import { test } from "node:test";
import { aboutEntry, aboutNextWin } from "../../src/undercut/web/static/js/hollywood/words.js";
import {
  aboutLastTurn,
  aboutOverdue,
  isFreeToGo,
} from "../../src/undercut/web/static/js/slow/words.js";
import { showdown, state, view } from "./states.js";

const NAMES = ["You", "South"];

test("a deal is said to win a game only if it was the one that closed it", () => {
  const sheet = [
    { kind: "knock", seat: 1, points: 60, games: [0] },
    { kind: "dead", seat: null, points: 0 },
    { kind: "gin", seat: 1, points: 50, games: [0, 1] },
    { kind: "match", seat: 1, points: 100, games: [0] },
  ];
  const said = [1, 2, 3].map((deal) =>
    aboutEntry(sheet, { column_winners: [1, null, null] }, NAMES, deal),
  );
  assert.deepEqual(said, [
    "That counts in game 1.",
    "",
    "That counts in games 1 and 2. South wins game 1.",
  ]);
  assert.equal(aboutNextWin([0, 1, 2], "You"), "Your next win counts in all three games.");
  assert.equal(aboutNextWin([], "South"), "");
});

test("the rival's last turn is told until the player begins their own", () => {
  const after = (log, marks = []) => aboutLastTurn(state(view({ log, marks })));
  assert.equal(after([]), "");
  assert.match(after(["1 take 7H", "1 discard KS"]), /^South took the 7♥.*discarded the K♠/);
  assert.match(after(["1 draw", "1 discard KS"], ["", "stand-in"]), /^South's stand-in drew/);
  assert.equal(after(["1 draw", "1 discard KS", "0 draw 2C"]), "");
});

test("a move is overdue only for the player who waits, and only after three days", () => {
  const facts = { ...state().facts, callAfter: 3 * 86400 };
  const waiting = (seat) =>
    state(view({ waiting_for: { seat, seconds: 3 * 86400 - 5 } }), { facts });
  assert.equal(aboutOverdue(waiting(1), 4), "");
  assert.equal(aboutOverdue(waiting(1), 5), "South hasn't moved for 3 days.");
  assert.equal(aboutOverdue(waiting(0), 5), "");
});

test("the next game is offered only once the move is safe and nothing is left to read", () => {
  const theirs = view({ turn: 1 });
  assert.equal(isFreeToGo(state(theirs)), true);
  assert.equal(isFreeToGo(state(theirs, { line: "offline" })), false);
  assert.equal(isFreeToGo(state(view(), { pending: { move: "discard 2D" } })), false);
  assert.equal(isFreeToGo(state(showdown(), { upcoming: theirs })), false);
});
