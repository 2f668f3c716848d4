// Dialogs: one at a time, closed by Escape, their button or a tap outside.

import { find, findDialog } from "./dom.js";

/** @typedef {{title: string, text: string, yes: string}} Question */

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  for (const other of document.querySelectorAll("dialog")) other.close();
  dialog.dispatchEvent(new Event("opening"));
  dialog.showModal();
}

export function attachDialogs() {
  for (const opener of document.querySelectorAll("[data-opens]")) {
    const dialog = findDialog(`#${opener.getAttribute("data-opens")}`);
    opener.addEventListener("click", () => openDialog(dialog));
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target, clientX: x, clientY: y, detail }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const isOutside = x < left || x > right || y < top || y > bottom;
      // The second half of the double tap that opened it mustn't close it.
      if (target === dialog && isOutside && detail < 2) dialog.close();
    });
  }
}

/**
 * @param {Question} question
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes }) {
  const dialog = findDialog("#confirm");
  find("#confirm-title").textContent = title;
  find("#confirm-text").textContent = text;
  find("#confirm-yes").textContent = yes;
  dialog.returnValue = "";
  openDialog(dialog);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
