// The replay page, for a table or for a record that the visitor opens.

/** @import {Replay} from "wire" */
/** @import {Source} from "./source.js" */
import { Board } from "../board/board.js";
import { attachCopy } from "../copy.js";
import { find, findInput, showText } from "../dom.js";
import { attachComment } from "./comment.js";
import { attachOpening } from "./opening.js";
import { sceneOf } from "./scene.js";
import { fetchReplay, fetchReviews } from "./source.js";
import { attachStepping } from "./stepping.js";
import { attachSummary } from "./summary.js";
import { Viewer } from "./viewer.js";

const { table, seat, maxBytes } = document.body.dataset;
/** @type {Viewer | undefined} */
let attached;
let reviewing = new AbortController();

/** @param {boolean} isShown */
function showReplay(isShown) {
  find("#opening").hidden = isShown;
  find("#replay").hidden = !isShown;
}

/** @param {Replay} game */
function attachViewer(game) {
  const [viewer, board] = [new Viewer(game), new Board(find("#board"))];
  viewer.observe(() => board.show(sceneOf(viewer)));
  attachStepping(viewer);
  attachComment(viewer, board);
  attachSummary(viewer);
  return viewer;
}

/**
 * @param {Source} source
 * @param {number} seat
 */
async function replay(source, seat) {
  const game = await fetchReplay(source);
  if (!game.deals.length) throw new Error("No deal in this game has finished.");
  reviewing.abort();
  reviewing = new AbortController();
  const { signal } = reviewing;
  showReplay(true);
  attached ??= attachViewer(game);
  const viewer = attached;
  viewer.open(game, seat);
  fetchReviews(source, signal, (review) =>
    viewer.update({ reviews: [...viewer.state.reviews, review] }),
  ).catch((error) => signal.aborted || viewer.update({ stopped: error.message }));
}

if (table) {
  attachCopy(findInput("#link"), find("#copy"));
  replay(table, Number(seat)).catch((error) => showText(find("#problem"), error.message));
} else {
  attachOpening(Number(maxBytes), replay, showReplay);
}
