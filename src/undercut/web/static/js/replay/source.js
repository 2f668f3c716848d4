// Fetches a game, its review and its retries, from the site or for an opened record.

/** @import {DealReview, Replay, Retry} from "wire" */
/** @import {Place} from "./viewer.js" */
import { respond, UNREACHABLE } from "../request.js";

/**
 * @typedef {object} Source
 * @property {string} prefix Of its routes.
 * @property {number} [you] The reader's seat. An onlooker has none.
 * @property {number} [side] The seat to show an onlooker.
 * @property {boolean} allowsRetries
 * @property {ArrayBuffer} [record] Sent with every request, since the server keeps none.
 * @property {number} [opened] When the record was, which tells it from another.
 */

/** @returns {never} For an answer that breaks off, which browsers each word in their own way. */
function lost() {
  throw new Error(UNREACHABLE);
}

/** @type {(source: Source, what: string, options?: RequestInit) => Promise<Response>} */
const ask = ({ prefix, record }, what, options) =>
  respond(`${prefix}/${what}`, record ? { method: "POST", body: record, ...options } : options);

/**
 * @param {Source} source
 * @returns {Promise<Replay>}
 */
export const fetchReplay = async (source) => (await ask(source, "replay")).json().catch(lost);

/**
 * @param {Source} source
 * @param {Place} place
 * @returns {Promise<Retry>}
 */
export async function fetchRetry(source, { deal, move, tried = [] }) {
  const query = new URLSearchParams({ deal: `${deal + 1}`, move: `${move}` });
  for (const each of tried) query.append("tried", each);
  return (await ask(source, `retry?${query}`, { method: "POST" })).json().catch(lost);
}

/**
 * @param {Source} source
 * @param {AbortSignal} signal
 * @param {(review: DealReview) => void} receive Called for each deal as it arrives.
 */
export async function fetchReviews(source, signal, receive) {
  const what = source.you === undefined ? "review" : `review?reader=${source.you}`;
  const reader = (await ask(source, what, { signal })).body
    ?.pipeThrough(new TextDecoderStream())
    .getReader();
  const read = () => reader?.read().catch(lost);
  let unfinished = "";
  for (let part = await read(); part && !part.done; part = await read()) {
    if (signal.aborted) return;
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) receive(JSON.parse(line));
  }
}
