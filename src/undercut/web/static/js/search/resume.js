// On every page: carries on a search for a rival, or points back to their game.
// Only then is the rest fetched.

import { currentSearch, ratedGame } from "./memory.js";

async function resume() {
  const [table, { pathname }] = [ratedGame(), location];
  if (currentSearch() && pathname !== "/search") (await import("./bar.js")).showSearch();
  if (table && pathname !== `/t/${table}`) (await import("./way-back.js")).showWayBack(table);
}

resume();
addEventListener("pageshow", (event) => event.persisted && resume());
document.addEventListener("visibilitychange", resume);
