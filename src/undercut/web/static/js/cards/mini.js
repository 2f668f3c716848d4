// Cards that sit in a page's text.

import { make } from "../dom.js";
import { face } from "./face.js";
import { spoken } from "./names.js";

/** @param {string} card */
export const mini = (card) =>
  make("span", { class: "mini", role: "img", "aria-label": spoken(card) }, face(card));
