// A rating, as it is written.

/** @param {{value: number, is_provisional?: boolean}} rating */
export const ratingText = ({ value, is_provisional }) =>
  `${Math.round(value)}${is_provisional ? "?" : ""}`;
