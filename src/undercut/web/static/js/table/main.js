// The table page.

import { Board } from "../board/board.js";
import { attachDialogs } from "../dialogs.js";
import { find } from "../dom.js";
import { attachAnnouncer } from "./announcer.js";
import { attachCoach } from "./coach.js";
import { attachControls } from "./controls.js";
import { attachDrag } from "./drag.js";
import { attachEffects } from "./effects.js";
import { attachEnding } from "./ending.js";
import { attachFocus } from "./focus.js";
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

const session = new Session(document.body.dataset.table ?? "");
const board = new Board(find("#board"));

session.observe((state) => board.show(sceneOf(state)));
attachTaps(session, board);
attachControls(session);
attachStatus(session);
attachLobby(session);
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
attachCoach(session);
attachAnnouncer(session);
attachEffects(session);
attachDialogs();
session.connection.wake();
