// Dates by the reader's own calendar and clock, which the server can't know.

/** @param {Date} moment */
export const localDay = (moment) => moment.toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {Date} moment */
export const localTime = (moment) =>
  moment.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {ParentNode} part Fresh from the server, which writes its dates in UTC. */
export function localiseDates(part) {
  for (const dated of part.querySelectorAll("[data-when]")) {
    const moment = new Date(Number(dated.getAttribute("data-when")) * 1000);
    const local = dated.hasAttribute("data-with-time") ? localTime(moment) : localDay(moment);
    dated.textContent = (dated.textContent ?? "").replace(/\d{4}-\d\d-\d\d/, local);
  }
}
