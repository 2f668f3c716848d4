// The strip across the top of any page, for news of a rival.

import { make } from "../dom.js";

const style = new URL("../../css/search.css", import.meta.url).href;
document.head.append(make("link", { rel: "stylesheet", href: style }));

/**
 * @param {string} label
 * @param {HTMLElement} news
 * @param {HTMLElement} action
 */
export const makeStrip = (label, news, action) =>
  make("aside", { class: "searching", "aria-label": label }, news, action);
