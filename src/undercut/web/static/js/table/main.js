// The table page.

import { Board } from "../board/board.js";
import { find } from "../dom.js";
import { attachControls } from "./controls.js";
import { attachEnding } from "./ending.js";
import { attachLobby } from "./lobby.js";
import { sceneOf } from "./scene.js";
import { Session } from "./session.js";
import { attachStatus } from "./status.js";
import { attachTaps } from "./taps.js";

const session = new Session(document.body.dataset.table ?? "");
const board = new Board(find("#board"));

session.observe((state) => board.show(sceneOf(state)));
attachTaps(session, board);
attachControls(session);
attachStatus(session);
attachLobby(session);
attachEnding(session);
session.connection.wake();
