// Says how wide the page is for the size of its text. A media query doesn't see every such change.

import { make } from "../dom.js";

export function attachFit() {
  const ruler = document.body.appendChild(make("div", { class: "ruler" }));
  function measure() {
    const rems = document.documentElement.clientWidth / ruler.getBoundingClientRect().width;
    document.body.dataset.fit = rems < 19 ? "cramped" : rems < 34 ? "narrow" : "wide";
  }
  measure();
  new ResizeObserver(measure).observe(ruler);
  addEventListener("resize", measure);
}
