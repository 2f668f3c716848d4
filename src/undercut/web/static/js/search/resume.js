// On every page: carries on a search for a rival. Only then is the rest fetched.

import { currentSearch } from "./memory.js";

async function resume() {
  if (currentSearch()) (await import("./bar.js")).showSearch();
}

resume();
addEventListener("pageshow", (event) => event.persisted && resume());
document.addEventListener("visibilitychange", resume);
