// The menu: settings and resigning.

/** @import {Session} from "./session.js" */
import { find } from "../dom.js";
import { prefer, preferences } from "../preferences.js";

/** @param {Session} session */
export function attachMenu(session) {
  const form = find("#preferences");
  find("#menu").addEventListener("opening", () => {
    const current = new Map(Object.entries(preferences()));
    for (const input of form.querySelectorAll("input")) {
      input.checked = [true, input.value].includes(current.get(input.name) ?? false);
    }
  });
  form.addEventListener("change", (event) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (event.target);
    prefer({ [name]: type === "checkbox" ? checked : value });
    session.update({});
  });
  find("#resign").addEventListener("click", () => session.play("resign"));
  session.observe(({ view }) => {
    find("#resign").hidden = view.phase === "waiting" || view.phase === "over";
  });
}
