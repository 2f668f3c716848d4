// The table page.

import { Board } from "../board/board.js";
import { attachDialogs } from "../dialogs.js";
import { find } from "../dom.js";
import { Ledger } from "../proof/ledger.js";
import { attachAbsence } from "./absence.js";
import { attachAnnouncer } from "./announcer.js";
import { attachControls } from "./controls.js";
import { attachDrag } from "./drag.js";
import { attachEffects } from "./effects.js";
import { attachEnding } from "./ending.js";
import { attachFairness } from "./fairness.js";
import { attachFit } from "./fit.js";
import { focusKeeper } from "./focus.js";
import { attachHint } from "./hint.js";
import { attachKeyboard } from "./keyboard.js";
import { attachMenu } from "./menu.js";
import { attachNotices } from "./notices.js";
import { attachSortButton } from "./order.js";
import { attachPhrases } from "./phrases.js";
import { sceneOf } from "./scene.js";
import { Session } from "./session.js";
import { attachSheet } from "./sheet.js";
import { attachShield } from "./shield.js";
import { attachStatus } from "./status.js";
import { attachTaps } from "./taps.js";
import { attachTips } from "./tips.js";
import { attachTracker } from "./tracker.js";
import { attachWarming } from "./warming.js";

const served = JSON.parse(find("#served").textContent ?? "");
const { table, upcoming, commitment, seating, phrases, facts } = served;
const session = new Session(
  table,
  { ...facts, botNames: Object.fromEntries(served.bots) },
  new Ledger(table, upcoming, commitment),
);
const board = new Board(find("#board"), find("#notices"));
const keepFocus = focusKeeper(board);

session.afterDrawing((state, before) => {
  board.show(sceneOf(state));
  keepFocus(state, before);
});
attachAbsence(session);
attachAnnouncer(session);
attachControls(session);
attachDialogs();
attachDrag(session, board);
attachEffects(session);
attachEnding(session);
attachFairness(session, seating);
attachFit();
attachHint(session);
attachKeyboard(session, board);
attachMenu(session);
attachNotices(session);
attachPhrases(session, phrases);
attachSheet(session);
attachShield();
attachSortButton(session);
attachStatus(session);
attachTaps(session, board);
attachTips(session);
attachTracker(session);
attachWarming(session);
// A first game against a bot needn't fetch these.
if (!seating.againstBot) import("./objections.js").then((it) => it.attachObjections(session));
const extras = [
  !seating.againstBot && import("./lobby.js"),
  (facts.isSlow || !seating.againstBot) && import("./waiting.js"),
  served.isHollywood && import("../hollywood/table.js"),
  facts.isSlow && import("../slow/table.js"),
  facts.tournament && import("../tournament/table.js"),
];
Promise.all(extras).then(
  (loaded) => {
    for (const extra of loaded) if (extra) extra.attach(session);
    session.connection.wake();
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || session.connection.wake(),
    );
  },
  // A module that failed to load can't be asked for again.
  () => location.reload(),
);
