// The replay page, for a table or for a record that the visitor opens.

/** @import {Source} from "./source.js" */
import { Board } from "../board/board.js";
import { attachCopy } from "../copy.js";
import { find, findInput, showText } from "../dom.js";
import { attachComment } from "./comment.js";
import { sceneOf } from "./scene.js";
import { fetchReplay, fetchReviews } from "./source.js";
import { attachStepping } from "./stepping.js";
import { attachSummary } from "./summary.js";
import { Viewer } from "./viewer.js";

const { table, seat, maxBytes } = document.body.dataset;
let isBusy = false;

/** @param {Source} source */
async function show(source) {
  const game = await fetchReplay(source);
  if (!game.deals.length) throw new Error("No deal in this game has finished.");
  find("#opening").hidden = true;
  find("#replay").hidden = false;
  find("#rules-name").textContent = `Rules: ${game.rules}`;
  const [viewer, board] = [new Viewer(game, Number(seat)), new Board(find("#board"))];
  viewer.observe(() => board.show(sceneOf(viewer)));
  attachStepping(viewer);
  attachComment(viewer, board);
  attachSummary(viewer);
  viewer.update({});
  fetchReviews(source, (review) =>
    viewer.update({ reviews: [...viewer.state.reviews, review] }),
  ).catch((error) => {
    find("#headline").textContent = `The review stopped. ${error.message}`;
  });
}

/** @param {Source} source */
async function open(source) {
  if (isBusy) return;
  isBusy = true;
  try {
    if (source instanceof Blob && source.size > Number(maxBytes)) {
      throw new Error(`A record can be at most ${Number(maxBytes).toLocaleString("en")} bytes.`);
    }
    await show(source);
  } catch (error) {
    showText(find("#problem"), /** @type {Error} */ (error).message);
  }
  isBusy = false;
}

if (table) {
  attachCopy(findInput("#link"), find("#copy"));
  open(table);
} else {
  const chooser = findInput("#file");
  chooser.addEventListener("change", async () => {
    if (chooser.files?.[0]) await open(chooser.files[0]);
    // So that the same file, once mended, can be chosen again.
    chooser.value = "";
  });
  find("#open-text").addEventListener("click", () => open(new Blob([findInput("#text").value])));
}
