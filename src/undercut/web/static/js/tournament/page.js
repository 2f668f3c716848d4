// A tournament's own page.

import { attachAlerts } from "../alerts.js";
import { confirmed } from "../dialogs.js";
import { find, showText } from "../dom.js";
import { request } from "../request.js";
import { attachSharing } from "../sharing.js";
import { keep } from "../storage.js";
import { stayAwake } from "./awake.js";
import { keepFresh, refresh, status, tournament } from "./parts.js";
import { listen } from "./summons.js";

// A button that has just changed mustn't take the second half of a double tap.
const DOUBLE_TAP = 700;
const isLive = find("[data-tournament]").hasAttribute("data-live");
let [isBusy, isAwake, sentAt] = [false, false, 0];

/** @param {HTMLElement} button */
async function act({ dataset }) {
  const { action, body = "{}", asks: title, warning: text = "", yes = "" } = dataset;
  if (title && !(await confirmed({ title, text, yes }))) return;
  showText(find("#trouble"), "");
  await request(`/page/tournaments/${tournament}/${action}`, JSON.parse(body));
  if (action === "cancel") location.replace("/tournaments");
  else await refresh();
}

addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-action]");
  if (!(button instanceof HTMLElement) || isBusy || Date.now() - sentAt < DOUBLE_TAP) return;
  [isBusy, sentAt] = [true, Date.now()];
  await act(button).catch((error) => showText(find("#trouble"), error.message));
  isBusy = false;
});

attachSharing();
attachAlerts();
let stage = status();
keepFresh(() => {
  if (stage !== status()) find("#invite").removeAttribute("open");
  stage = status();
  const own = document.querySelector("[data-own]");
  const rows = document.querySelectorAll(`[data-entrant="${own?.getAttribute("data-own")}"]`);
  for (const row of rows) row.setAttribute("aria-current", "true");
  const isFollowing = Boolean(own?.hasAttribute("data-following"));
  document.querySelector("#round-alerts")?.toggleAttribute("hidden", !isFollowing);
  if (!isFollowing) return;
  listen();
  if (!isLive) return;
  keep("tournament", true);
  if (!isAwake) stayAwake();
  isAwake = true;
});
