// How a search stands, in words. Pure.

/** @import {SearchNews, SeatRating} from "wire" */
/** @import {Standing} from "./search.js" */

/** @param {SearchNews} news */
function aboutCrowd({ others_waiting: waiting = 0, playing = 0 }) {
  const others = ["Nobody else is waiting right now.", "1 other person is waiting."];
  const players = ["Nobody is playing.", "1 person is playing."];
  return [
    others[waiting] ?? `${waiting.toLocaleString()} other people are waiting.`,
    players[playing] ?? `${playing.toLocaleString()} people are playing.`,
  ].join(" ");
}

/** @param {Standing} standing */
export function aboutSearch({ status, news, refusal = "" }) {
  if (news?.barred_for)
    return "You have left more than one rated game, so you must wait for the next.";
  return {
    looking: news && !news.found ? aboutCrowd(news) : "",
    offline: "No connection. We'll look again when it is back.",
    stopped: "",
    missed: "We found a rival, but you didn't answer in time. We've stopped looking.",
    lapsed: "We stopped looking while you were away or offline.",
    refused: refusal,
  }[status];
}

/** @param {Standing} standing */
export function aboutWait({ news }) {
  const seconds = Math.ceil(news?.barred_for ?? 0);
  if (seconds > 90) return `We start looking in ${Math.round(seconds / 60)} minutes.`;
  return seconds ? `We start looking in ${seconds}\u00a0s.` : "";
}

/** @param {SeatRating} rating */
export const aboutRating = ({ value, is_provisional }) =>
  is_provisional ? `Rating: ${Math.round(value)} (provisional)` : `Rating: ${Math.round(value)}`;
