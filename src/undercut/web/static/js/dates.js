// Dates by the reader's own calendar and clock, which the server can't know.

/** @param {Date} moment */
export const localDay = (moment) => moment.toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {Date} moment */
export const localTime = (moment) =>
  moment.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
