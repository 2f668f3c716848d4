// On every page: carries on a search for a rival, points back to their game, or listens for a
// tournament's next round. Only then is the rest fetched.

import { recall } from "../storage.js";
import { currentSearch, ratedGame } from "./memory.js";

async function resume() {
  const [table, { pathname }] = [ratedGame(), location];
  if (currentSearch() && pathname !== "/search") (await import("./bar.js")).showSearch();
  if (table && pathname !== `/t/${table}`) (await import("./way-back.js")).showWayBack(table);
  if (recall("tournament", false)) (await import("../tournament/summons.js")).listen();
}

resume();
addEventListener("pageshow", (event) => event.persisted && resume());
document.addEventListener("visibilitychange", resume);
