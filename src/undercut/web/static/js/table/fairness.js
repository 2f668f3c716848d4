// The "verified" mark, and its explanation.

/** @import {Session} from "./session.js" */
import { find, showText } from "../dom.js";
import { check } from "../proof/check.js";

const MARKS = { verified: "✓ Verified", partial: "Part checked", failed: "✗ Check failed" };

/** @param {Session} session */
export function attachFairness(session) {
  const { seat, rival } = document.body.dataset;
  const seating = { seat: Number(seat), againstBot: rival === "bot" };
  const mark = find("#proof-mark");
  session.observe(({ view }, before) => {
    if (view === before?.view) return;
    const witness = view.turn === null ? session.ledger.witness(view.deal) : undefined;
    const finding = witness && check(witness, view, seating);
    showText(mark, finding ? MARKS[finding.status] : "");
    if (!finding) return;
    mark.dataset.status = finding.status;
    for (const status of Object.keys(MARKS))
      find(`#proof-${status}`).hidden = status !== finding.status;
    find("#proof-cause").textContent = finding.cause ?? "";
    find("#proof-commitment").textContent = witness.commitment;
    find("#proof-secret").textContent = view.proof?.secret ?? "";
    find("#proof-entropy").textContent = view.proof?.entropy?.[view.seat] || "none";
  });
}
