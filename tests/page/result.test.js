import assert from "node:assert/strict";
import { test } from "node:test";
import { rivalName } from "../../src/undercut/web/static/js/table/names.js";
import {
  aboutHighlight,
  aboutRivalry,
  headline,
  otherLevel,
} from "../../src/undercut/web/static/js/table/result.js";
import { sceneOf } from "../../src/undercut/web/static/js/table/scene.js";
import { bot, knock, seat, showdown, state, view } from "./states.js";

test("a rival named You is never taken for the reader", () => {
  for (const name of ["You", "you", "YOU!", "Ｙｏｕ"]) {
    const lost = state(showdown({ seats: [seat(), seat({ name })], result: knock(1) }));
    assert.equal(sceneOf(lost).showdown.verdict.title, `Player “${name}” scores 25`);
  }
  assert.equal(rivalName(state(view({ seats: [seat(), seat({ name: "Youssef" })] }))), "Youssef");
});

test("a bot's name always says that it is one", () => {
  assert.equal(rivalName(state(view({ seats: [seat(), bot("club")] }))), "Gizmo the bot");
});

test("a record mentions a streak only from two games", () => {
  const about = (won, lost, streak) => aboutRivalry({ won, lost, streak }, "South");
  assert.equal(about(1, 0, 1), "That was your first game against South.");
  assert.equal(about(2, 1, -1), "Against South, you have won 2 and lost 1.");
  assert.match(about(3, 1, 3), /3 wins in a row/);
  const withATie = aboutRivalry({ won: 1, lost: 0, streak: 0, tied: 1 }, "South");
  assert.equal(withATie, "Against South, you have won 1, lost 0 and tied 1.");
  assert.match(about(1, 2, -2), /2 losses in a row/);
});

test("the next bot is stronger after a win, and gentler only after three losses", () => {
  const next = (rival, winner, streak) =>
    otherLevel(state(view({ seats: [seat(), rival], winner })), streak)?.level;
  assert.equal(next(bot("casual"), 0, 1), "club");
  assert.equal(next(bot("expert"), 0, 1), undefined);
  assert.equal(next(bot("casual"), 1, -2), undefined);
  assert.equal(next(bot("casual"), 1, -3), "beginner");
  assert.equal(next(bot("beginner"), 1, -3), undefined);
  assert.equal(next(seat(), 0, 1), undefined);
});

test("a highlight names the move, its card and its price", () => {
  const found = aboutHighlight({
    kind: "costliest",
    deal: 2,
    move: "take",
    upcard: "TH",
    points: 6.6,
  });
  assert.equal(found.card, "TH");
  assert.match(found.text, /deal 2 you chose to take the 10♥.*gave up about 7 points/);
});

test("a highlighted draw names the card that was turned down", () => {
  const found = aboutHighlight({ kind: "best", deal: 1, move: "draw", upcard: "7S", points: 3 });
  assert.equal(found.card, "7S");
  assert.match(found.text, /leave the 7♠.* on the pile/);
});

test("a win by resignation isn't the stand-in's", () => {
  const over = { phase: "over", winner: 0, log: ["0 draw 2C"], marks: ["stand-in"] };
  assert.equal(headline(state(view(over))), "Your stand-in won for you");
  assert.equal(headline(state(view({ ...over, resigned: 1, ending: "resigned" }))), "You win!");
});
