// Fetches a game and its review, for a table or for an opened record.

/** @import {DealReview, Replay} from "wire" */
import { respond } from "../request.js";

/** @typedef {string | Blob} Source A table's id, or a record. */

/** @type {(source: Source, what: string, signal?: AbortSignal) => Promise<Response>} */
const ask = (source, what, signal) =>
  typeof source === "string"
    ? respond(`/page/tables/${source}/${what}`, { signal })
    : respond(`/page/records/${what}`, { method: "POST", body: source, signal });

/**
 * @param {Source} source
 * @returns {Promise<Replay>}
 */
export const fetchReplay = async (source) => (await ask(source, "replay")).json();

/**
 * @param {Source} source
 * @param {AbortSignal} signal
 * @param {(review: DealReview) => void} receive Called for each deal as it arrives.
 */
export async function fetchReviews(source, signal, receive) {
  const reader = (await ask(source, "review", signal)).body
    ?.pipeThrough(new TextDecoderStream())
    .getReader();
  let unfinished = "";
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    if (signal.aborted) return;
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) receive(JSON.parse(line));
  }
}
