// The projector's page: as large as fits, and a screenful at a time when even the smallest won't.

import { find } from "../dom.js";
import { stayAwake } from "./awake.js";
import { keepFresh, status } from "./parts.js";

// In hundredths of the screen's height.
const LARGEST = 5;
const SMALLEST = 2.75;
const ONE_COLUMN = 16;
const TURN_EVERY = 8000;

const panes = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".pane")]);

function fit() {
  find("#joining").hidden = status() !== "open";
  find("#late").hidden = status() === "open" || !document.querySelector("[data-can-join]");
  const rows = panes[0].querySelectorAll("tbody tr").length;
  find("main").classList.toggle("crowded", rows > ONE_COLUMN);
  for (const pane of panes) {
    const { scrollTop } = pane;
    for (let size = LARGEST; size >= SMALLEST; size -= 0.25) {
      pane.style.setProperty("--size", `${size}vh`);
      if (pane.scrollHeight <= pane.clientHeight) break;
    }
    pane.scrollTop = scrollTop;
  }
}

function turnPages() {
  for (const pane of panes) {
    const isAtEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 2;
    pane.scrollTop = isAtEnd ? 0 : pane.scrollTop + 0.8 * pane.clientHeight;
  }
}

keepFresh(fit);
addEventListener("resize", fit);
setInterval(turnPages, TURN_EVERY);
stayAwake();
