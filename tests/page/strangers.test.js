import assert from "node:assert/strict";
import { test } from "node:test";
import { aboutSearch, aboutWait } from "../../src/undercut/web/static/js/search/words.js";
import { aboutRating } from "../../src/undercut/web/static/js/table/result.js";
import { claimIn, presenceOf } from "../../src/undercut/web/static/js/table/stand-in.js";
import { sceneOf } from "../../src/undercut/web/static/js/watch/scene.js";
import { commentary, namesIn } from "../../src/undercut/web/static/js/watch/words.js";
import { bot, seat, state, view } from "./states.js";

const looking = (news) => ({ status: "looking", news });

test("a search says how many there are only once it knows", () => {
  assert.equal(aboutSearch(looking()), "");
  assert.equal(
    aboutSearch(looking({ others_waiting: 1, playing: 12 })),
    "1 other person is waiting. 12 people are playing.",
  );
});

test("someone who must wait is told why, and for how long", () => {
  assert.match(aboutSearch(looking({ barred_for: 59.2 })), /left more than one rated game/);
  assert.match(aboutWait(looking({ barred_for: 59.2 })), /in 60\ss/);
  assert.match(aboutWait(looking({ barred_for: 238 })), /in 4 minutes/);
  assert.equal(aboutWait(looking({ barred_for: 0 })), "");
});

test("the change shown is the difference of the ratings shown", () => {
  assert.equal(aboutRating({ old: 1500.4, new: 1510.6 }).title, "Your rating: 1511 (+11)");
  assert.equal(aboutRating({ unrated: "outage" }).title, "Your rating is unchanged");
  assert.equal(aboutRating({}).title, "");
});

test("the wait for a claim runs only while the stand-in plays and we are online", () => {
  const rated = (covered) =>
    view({ rated: true, seats: [seat(), seat({ covered, covered_for: 50 })] });
  assert.equal(claimIn(state(rated(true)), 10), 60);
  assert.equal(claimIn(state(rated(false)), 10), 70);
  assert.equal(claimIn(state(rated(true), { line: "offline" }), 10), 70);
  assert.equal(claimIn(state({ ...rated(true), rated: false }), 500), Number.POSITIVE_INFINITY);
});

test("a player is warned before their rival may claim the win, and after", () => {
  const notice = (own) =>
    presenceOf(state(view({ rated: true, clock: 30, seats: [seat(own), seat()] })), 5).notice;
  assert.match(notice({ covered: true, covered_for: 100 }), /South may claim the win in 15\ss/);
  assert.match(notice({ covered: true, covered_for: 120 }), /South may claim the win\.$/);
  assert.match(notice({ covered_for: 120 }), /so South may claim the win/);
  assert.equal(notice({ covered_for: 100 }), "");
});

test("a watcher sees a taken card, and the backs of the rest", () => {
  const log = ["0 draw", "0 discard 5C", "1 take 5C"];
  const { mine, theirs, hidden, pile } = sceneOf(view({ log }), ["North", "South"]);
  assert.deepEqual([theirs[0].cards, hidden, pile], [["5C"], 10, ["KH"]]);
  assert.equal(mine[0].cards.filter((card) => card.startsWith("hidden")).length, 10);
});

test("a watcher can tell namesakes apart, and a bot from a person", () => {
  const seats = [seat({ name: "ann", tag: "4f2c" }), seat({ name: "Ann", tag: "09be" })];
  assert.deepEqual(namesIn({ seats }, {}), ["ann #4f2c", "Ann #09be"]);
  const names = namesIn({ seats: [seat(), bot("club")] }, { club: "Gizmo" });
  const over = view({ phase: "over", ending: "resigned", winner: 1 });
  assert.equal(commentary(over, names), "South resigned. Gizmo the bot wins the game.");
});
