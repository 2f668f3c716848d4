// The menu: settings and resigning.

/** @import {Session} from "./session.js" */
import { find } from "../dom.js";
import { preferences } from "../preferences.js";
import { latest } from "./state.js";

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
    session.prefer({ [name]: type === "checkbox" ? checked : value });
  });
  const resign = find("#resign");
  resign.addEventListener("click", () => session.resign(resign.dataset.warning ?? ""));
  session.observe((state, before) => {
    const { phase, seats, seat } = latest(state);
    resign.hidden = phase === "waiting" || phase === "over";
    document.querySelector("#object")?.toggleAttribute("hidden", !seats[1 - seat].name);
    // The server learns the speed as a socket opens. A friend would see that as a drop.
    if (before && state.preferences.speed !== before.preferences.speed && seats[1 - seat].bot) {
      session.connection.rest();
      session.connection.wake();
    }
  });
}
