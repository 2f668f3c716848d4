// The form for a new tournament: it shows the fields that apply, and how long it would take.

import { find, findInput, showText } from "../dom.js";
import { request } from "../request.js";
import { attachOptions, showUsual } from "../rule-options.js";

const form = /** @type {HTMLFormElement} */ (find("#new-tournament"));
const deals = findInput("[name=deals]");
let [described, hasOwnDeals] = ["", false];

async function explain() {
  const chosen = new FormData(form);
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-if]"))) {
    const [name, value] = (part.dataset.if ?? "").split("=");
    part.hidden = chosen.get(name) !== value;
    // A disabled field isn't sent.
    part.querySelector("input, select")?.toggleAttribute("disabled", part.hidden);
  }
  if (!hasOwnDeals) deals.value = deals.dataset[String(chosen.get("pace"))] ?? "";
  showUsual();
  if (form.querySelector("[type=number]:invalid")) return;
  const fields = [...new FormData(form)].filter(([name]) => name !== "title");
  const query = String(new URLSearchParams(/** @type {string[][]} */ (fields)));
  if (query === described) return;
  described = query;
  const answer = await request(`/page/tournament-plan?${query}`).catch((error) => error);
  if (query !== described) return;
  if (!answer.estimate) described = "";
  showText(find("#estimate"), answer.estimate ?? answer.message);
  showText(find("#rules-note"), answer.note ?? "");
}

form.addEventListener("input", ({ target }) => {
  hasOwnDeals ||= target === deals;
  explain();
});
addEventListener("pageshow", explain);
addEventListener("online", explain);
attachOptions(form, explain);
explain();
