// The list of an export's games.

/** @import {ExportedGame} from "./export.js" */
import { localDay } from "../dates.js";
import { find, make } from "../dom.js";

const AT_A_TIME = 50;
const WHY_NOT = {
  ready: "",
  empty: "No deal in it had finished, so there is nothing to replay.",
  damaged: "Its record is damaged, so it can't be opened.",
};

/** @param {ExportedGame} game */
function title({ state, rival, won, isTied }) {
  const name = make("bdi", {}, rival);
  if (state === "damaged") return ["A damaged game"];
  if (!rival) return ["Nobody sat down"];
  if (isTied) return ["Tied with ", name];
  if (won === undefined) return ["Unfinished, against ", name];
  return won ? ["Beat ", name] : ["Lost to ", name];
}

/**
 * @param {ExportedGame} game
 * @param {(game: ExportedGame, row: HTMLElement) => void} choose
 */
function rowFor(game, choose) {
  const day = game.started ? localDay(game.started) : "";
  const words = make("span", {}, make("strong", {}, ...title(game)), make("small", {}, day));
  if (game.state !== "ready") return make("li", {}, words, make("small", {}, WHY_NOT[game.state]));
  const points = make("span", { class: "points" }, game.scores.join(" – "));
  const button = make("button", { type: "button" }, words, points);
  button.addEventListener("click", () => choose(game, button));
  return make("li", {}, button);
}

/**
 * @param {ExportedGame[]} games
 * @param {(game: ExportedGame, row: HTMLElement) => void} choose
 */
export function listGames(games, choose) {
  const [list, more] = [find("#exported"), find("#more")];
  let listed = 0;
  const extend = () => {
    const rows = games.slice(listed, listed + AT_A_TIME).map((game) => rowFor(game, choose));
    list.append(...rows);
    listed += rows.length;
    more.hidden = listed === games.length;
    return rows;
  };
  list.replaceChildren();
  extend();
  more.onclick = () => extend()[0].querySelector("button")?.focus();
  find("#choosing").hidden = false;
  find("#choosing h2").focus();
  find("#choosing").scrollIntoView();
}
