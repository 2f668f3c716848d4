// Table states to test with. Seat 0 is the player's.

import { DEFAULTS } from "../../src/undercut/web/static/js/preferences.js";

const HAND = "AS 2S 3S 4H 4D 4C 7C 8C 9C 2D".split(" ");

export const seat = (changes) => ({
  name: "South",
  bot: false,
  level: null,
  connected: true,
  covered: false,
  ready: false,
  cover_in: null,
  ...changes,
});

export const bot = (level) => seat({ name: `${level} bot`, bot: true, level });

/** On the first turn, before the draw. */
export const view = (changes) => ({
  step: 1,
  deal: 1,
  seat: 0,
  turn: 0,
  phase: "draw",
  hand: HAND,
  melds: [HAND.slice(0, 3), HAND.slice(3, 6), HAND.slice(6, 9)],
  deadwood: 2,
  deadwood_after: {},
  upcard: "KH",
  first_upcard: "KH",
  stock: 31,
  log: [],
  marks: [],
  legal: ["draw", "take"],
  seats: [seat({ name: "North" }), seat()],
  scores: [0, 0],
  knock_limit: 10,
  result: null,
  winner: null,
  resigned: null,
  clock: null,
  paused: false,
  waiting_for: null,
  ...changes,
});

/** After drawing that card, or taking it. */
export const holding = (card, verb = "draw") =>
  view({
    step: 2,
    phase: "discard",
    hand: [...HAND, card],
    stock: verb === "draw" ? 30 : 31,
    log: [`0 ${verb} ${card}`],
    marks: [""],
    legal: (verb === "draw" ? [...HAND, card] : HAND).map((each) => `discard ${each}`),
  });

const spread = (deadwood) => ({ melds: [], loose: [], deadwood });

export const knock = (knocker) => ({
  kind: "knock",
  knocker,
  winner: knocker,
  points: 25,
  hands: [HAND, "5S 6S 7S 9D TD JD QD KD KS KC".split(" ")],
  spreads: knocker ? [spread(27), spread(2)] : [spread(2), spread(27)],
  layoffs: [],
  bonus: 0,
  multiplier: 1,
});

export const showdown = (changes) =>
  view({ step: 9, phase: "showdown", turn: null, legal: ["next"], result: knock(0), ...changes });

export const state = (shown = view(), changes = {}) => ({
  facts: {
    aids: true,
    callAfter: 120,
    claimAfter: 120,
    awaited: "",
    botNames: { beginner: "Pip", casual: "Bolt", club: "Gizmo", expert: "Dynamo" },
  },
  preferences: DEFAULTS,
  view: shown,
  receivedAt: 0,
  line: "online",
  tip: 0,
  ...changes,
});
