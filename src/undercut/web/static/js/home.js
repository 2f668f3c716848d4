// The set-up form remembers the last choice, and says what it amounts to.

import { find, showText } from "./dom.js";
import { keep, recall } from "./storage.js";

const form = /** @type {HTMLFormElement} */ (find(".setup"));
/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
const extras = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([
  ...form.querySelectorAll("#more-options :is(input, select)"),
]);
/** @param {HTMLInputElement | HTMLSelectElement} field */
const defaultOf = (field) => (field instanceof HTMLSelectElement ? field.options[0].value : "");

function explain() {
  for (const select of form.querySelectorAll("select[aria-describedby]")) {
    const note = find("option:checked", select).dataset.note ?? "";
    showText(find(`#${select.getAttribute("aria-describedby")}`), note);
  }
  const preset = find("[name=rules] option:checked").dataset;
  for (const field of extras) field.setAttribute("placeholder", preset[field.name] ?? "");
  find("[value=match] + span").textContent = `To ${control("target")?.value || preset.target}`;
  const changed = extras.filter((field) => field.value !== defaultOf(field)).length;
  showText(find("#changed"), changed ? `${changed} changed` : "");
}

function remember() {
  keep("setup", Object.fromEntries([...new FormData(form)].filter(([name]) => name !== "name")));
  explain();
}

for (const [name, value] of Object.entries(recall("setup", {}))) {
  const field = control(name);
  if (field) field.value = value;
  // A choice that this release no longer offers.
  if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0;
}
explain();
form.addEventListener("input", remember);
// The browser can't point at a bad value while it is folded away.
form.addEventListener("invalid", () => find("details").setAttribute("open", ""), { capture: true });
find("#reset-options").addEventListener("click", () => {
  for (const field of extras) field.value = defaultOf(field);
  remember();
});
