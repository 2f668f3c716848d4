import assert from "node:assert/strict";
import { test } from "node:test";
import {
  givenUp,
  luckAndPlay,
  mistakesOf,
} from "../../src/undercut/web/static/js/replay/grades.js";
import { Viewer } from "../../src/undercut/web/static/js/replay/viewer.js";
import {
  choiceAt,
  namesFor,
  outcomeOf,
  signed,
  turnOf,
} from "../../src/undercut/web/static/js/replay/words.js";

const person = (name) => ({ name, level: "" });
const dynamo = { name: "Dynamo", level: "expert" };
const decision = (loss, more) => {
  const verdict = loss >= 2 ? "mistake" : "fine";
  return { deal: 1, index: 0, seat: 0, loss, verdict, mark: "", expected: 0, ...more };
};
const review = (deal, ...decisions) => ({ deal, decisions });
const [whole, stub] = [{ result: {} }, { result: null }];
const standIn = { mark: "stand-in" };

test("the reader is you, a bot is called one, and two names are never alike", () => {
  assert.deepEqual(namesFor([person("Sam"), dynamo], 0), ["You", "Dynamo the bot"]);
  assert.deepEqual(namesFor([person("Sam"), person("Sam")], 1), ["Sam", "You"]);
  assert.deepEqual(namesFor([person("Sam"), person("sam")]), ["Sam 1", "sam 2"]);
  assert.deepEqual(namesFor([dynamo, dynamo]), ["Dynamo 1", "Dynamo 2"]);
  assert.deepEqual(namesFor([person("You"), person("Al")]), ["Player “You”", "Al"]);
});

test("a choice names who made it and its turn, and never the card to be drawn", () => {
  const log = ["0 pass", "1 take 7H", "1 discard KS", "0 draw 2C", "0 discard 2C"];
  const deal = { first_upcard: "7H", log, marks: ["", "hint", "", "stand-in", ""] };
  const said = (index) => choiceAt(deal, index, ["You", "Sam"]).replaceAll("\ufe0e", "");
  assert.equal(said(1), "Sam chose to take the 7♥, after a hint.");
  assert.equal(said(3), "Your stand-in chose to draw from the stock.");
  assert.deepEqual(
    log.map((_, index) => turnOf(deal, index)),
    [1, 1, 1, 2, 2],
  );
});

test("the end says who resigned, who won, or that nobody has", () => {
  const game = {
    resigned: null,
    winner: null,
    is_tied: false,
    deals: [{ scores: [[], [30, 104]] }],
  };
  const said = (changes) => outcomeOf({ ...game, ...changes }, ["You", "Sam"]);
  assert.equal(said({ winner: 1 }), "Sam won the game, 104 to 30.");
  assert.equal(said({ winner: 0, resigned: 1 }), "Sam resigned. You won the game.");
  assert.equal(said({}), "This game hasn't been played to its end.");
  const level = { is_tied: true, deals: [{ scores: [[], [25, 25]] }] };
  assert.equal(said(level), "The game was a tie, at 25 each.");
});

test("a stub is left out of the average, and a stand-in's share of a deal", () => {
  const first = review(1, decision(6), decision(0), decision(9, { seat: 1 }));
  const aDeal = (deals, ...reviews) => givenUp({ deals }, reviews, 0).aDeal;
  assert.equal(aDeal([whole, stub], first, review(2)), 6);
  assert.equal(aDeal([whole, stub], first, review(2, decision(1))), 6);
  assert.equal(aDeal([whole, whole], first, review(2, decision(3), decision(20, standIn))), 6);
  assert.equal(aDeal([whole, whole], first, review(2, decision(20, standIn))), 6);
  assert.deepEqual(givenUp({ deals: [stub] }, [first], 0), {
    moves: 2,
    total: 6,
    aDeal: undefined,
  });
});

test("a stand-in's mistakes are neither the player's costliest nor in their gap", () => {
  const decisions = [decision(3, { expected: 5 }), decision(10, { expected: 4, ...standIn })];
  assert.deepEqual(mistakesOf([review(1, ...decisions)], 0), [decisions[0]]);
  assert.deepEqual(luckAndPlay(decisions, -20), {
    actual: [2, -6, -20],
    flawless: [5, -3, -17],
    dealt: 5,
    luck: -12,
    own: -3,
    standIn: -10,
    end: -20,
  });
  assert.deepEqual(
    [-0.01, -3, 2].map((points) => signed(points)),
    ["0.0", "−3.0", "+2.0"],
  );
});

test("only an untouched page goes to the costliest decision, once every deal is in", () => {
  const deal = { log: ["1 draw 2C", "1 discard 2C"], positions: [{}, {}, {}] };
  const game = { seats: [dynamo, person("Sam")], deals: [deal, deal] };
  const reviews = [
    review(1, decision(4, { seat: 1, index: 1 })),
    review(2, decision(9, { deal: 2, seat: 1, index: 1 }), decision(30, { deal: 2 })),
  ];
  const placeAfter = (act, count = 2) => {
    const viewer = new Viewer(game, {});
    act(viewer);
    // As when a review that stopped is asked for again.
    for (const each of [reviews[0], ...reviews.slice(0, count)]) viewer.receive(each);
    return [viewer.state.deal, viewer.state.move, viewer.state.seat];
  };
  const wait = () => undefined;
  assert.deepEqual(placeAfter(wait), [1, 1, 1]);
  assert.deepEqual(placeAfter(wait, 1), [0, 0, 1]);
  assert.deepEqual(
    placeAfter((viewer) => viewer.step(1)),
    [0, 1, 1],
  );
  assert.deepEqual(
    placeAfter((v) => v.open(game, {}, { deal: 0, move: 0, seat: 0 })),
    [0, 0, 0],
  );
});
