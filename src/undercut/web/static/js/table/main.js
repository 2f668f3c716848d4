// The table page.

import { Board } from "../board/board.js";
import { attachDialogs } from "../dialogs.js";
import { find } from "../dom.js";
import { Ledger } from "../proof/ledger.js";
import { attachAnnouncer } from "./announcer.js";
import { attachCoach } from "./coach.js";
import { attachControls } from "./controls.js";
import { attachDrag } from "./drag.js";
import { attachEffects } from "./effects.js";
import { attachEnding } from "./ending.js";
import { attachFairness } from "./fairness.js";
import { attachFocus } from "./focus.js";
import { attachHint } from "./hint.js";
import { attachKeyboard } from "./keyboard.js";
import { attachLobby } from "./lobby.js";
import { attachMenu } from "./menu.js";
import { attachSortButton } from "./order.js";
import { attachPhrases } from "./phrases.js";
import { attachPresence } from "./presence.js";
import { sceneOf } from "./scene.js";
import { Session } from "./session.js";
import { attachSheet } from "./sheet.js";
import { attachStatus } from "./status.js";
import { attachTaps } from "./taps.js";
import { attachTracker } from "./tracker.js";
import { attachWarming } from "./warming.js";

const { table = "", upcoming, commitment = "" } = document.body.dataset;
const session = new Session(table, new Ledger(table, Number(upcoming), commitment));
const board = new Board(find("#board"));

// These two change the room that the board has, and a later resize would cut its motion short.
attachCoach(session);
attachLobby(session);
session.observe((state) => board.show(sceneOf(state)));
attachTaps(session, board);
attachControls(session);
attachStatus(session);
attachEnding(session);
attachDrag(session, board);
attachKeyboard(session, board);
attachFocus(session, board);
attachSortButton(session);
attachPresence(session);
attachMenu(session);
attachSheet(session);
attachTracker(session);
attachPhrases(session);
attachAnnouncer(session);
attachEffects(session);
attachWarming(session);
attachFairness(session);
attachHint(session);
attachDialogs();
session.connection.wake();
