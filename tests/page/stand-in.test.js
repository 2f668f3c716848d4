import assert from "node:assert/strict";
import { test } from "node:test";
import { narrate } from "../../src/undercut/web/static/js/board/narration.js";
import { news } from "../../src/undercut/web/static/js/table/announcer.js";
import { noticesFor } from "../../src/undercut/web/static/js/table/notices.js";
import { promptFor } from "../../src/undercut/web/static/js/table/prompt.js";
import { headline } from "../../src/undercut/web/static/js/table/result.js";
import { sceneOf } from "../../src/undercut/web/static/js/table/scene.js";
import {
  aboutAbsence,
  mayHaveMissed,
  presenceOf,
} from "../../src/undercut/web/static/js/table/stand-in.js";
import { knock, seat, showdown, state, view } from "./states.js";

const meCovered = [seat({ covered: true }), seat()];
const knockedByStandIn = { log: ["0 draw 5C", "0 knock 5C"], marks: ["stand-in", "stand-in"] };

test("a stand-in's moves are never called the player's", () => {
  const names = ["You", "South"];
  assert.equal(narrate("0 pass", names, "stand-in"), "Your stand-in passed.");
  assert.equal(narrate("1 pass", names, "stand-in"), "South's stand-in passed.");
  assert.equal(narrate("0 pass", names, "hint"), "You passed.");
  const won = state(showdown({ ...knockedByStandIn, phase: "over", winner: 0 }));
  const { title, text } = sceneOf(won).showdown.verdict;
  assert.equal(title, "Your stand-in scores 25");
  for (const words of [text, news(won, state()), promptFor(won), headline(won)]) {
    assert.match(words, /^Your stand-in/);
    assert.doesNotMatch(words, /You (drew|knocked|win)/);
  }
});

test("the notice says why a stand-in has the seat", () => {
  const why = (clock) => presenceOf(state(view({ seats: meCovered, clock })), 0).notice;
  assert.match(why(15), /^Time ran out/);
  assert.match(why(null), /^South waited two minutes/);
  const unheard = [seat({ covered: true, connected: false }), seat()];
  assert.match(presenceOf(state(view({ seats: unheard })), 0).notice, /^Your connection was lost/);
  assert.equal(why(300), "A stand-in bot is playing for you.");
});

test("with both seats covered the game is paused, and nobody is said to be playing", () => {
  const paused = state(view({ seats: [0, 1].map(() => seat({ covered: true })), paused: true }));
  assert.match(presenceOf(paused, 0).notice, /paused/);
  assert.equal(presenceOf(paused, 0).action, "take-seat-back");
  assert.equal(promptFor(paused), "");
});

test("behind an unread showdown, the warnings follow the deal in play", () => {
  const behind = (changes) => state(showdown(), { upcoming: view({ clock: 15, ...changes }) });
  const running = behind({ waiting_for: { seat: 0, seconds: 4 } });
  assert.match(noticesFor(running, 2).presence, /for you in 9\ss/);
  assert.equal(presenceOf(behind({ seats: meCovered }), 0).offer, "Take my seat back");
});

test("the server is asked what was missed only when something may have been", () => {
  assert.equal(mayHaveMissed(view(knockedByStandIn), 0), true);
  assert.equal(mayHaveMissed(view({ deal: 3 }), 1), true);
  assert.equal(mayHaveMissed(view({ deal: 3 }), 2), false);
  assert.equal(mayHaveMissed(view({ deal: 3, log: ["0 pass"], marks: [""] }), 0), false);
});

test("an absence counts its turns and offers its showdowns", () => {
  const showdowns = [2, 3].map((deal) => ({ deal, result: knock(1), mark: "" }));
  assert.deepEqual(aboutAbsence({ turns: 4, showdowns }), {
    notice: "A stand-in played 4 turns for you.",
    offer: "See how 2 deals ended",
  });
  assert.equal(aboutAbsence({ turns: 1, showdowns: [] }).offer, "");
  const looking = state(view({ deal: 4 }), { absence: { turns: 4, showdowns }, lookingAt: 1 });
  assert.deepEqual([sceneOf(looking).deal, promptFor(looking)], [3, "This is how deal 3 ended."]);
});
