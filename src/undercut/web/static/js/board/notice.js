// One of the notices above the board, which is hidden while it has nothing to say.

import { find, showText } from "../dom.js";

/**
 * @param {string} id
 * @param {string} text
 */
export function showNotice(id, text) {
  find(`#${id}`).hidden = !text;
  showText(find(`#${id} p`), text);
}
