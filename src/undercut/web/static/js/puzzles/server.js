// What the puzzles page asks of the server.

/** @import {PuzzleAnswer, PuzzleView} from "wire" */
import { respond, UNREACHABLE } from "../request.js";

const PATIENCE = 10_000;

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function ask(path, options) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), PATIENCE);
  try {
    const response = await respond(path, { ...options, signal: waiting.signal });
    return await response.json().catch(() => Promise.reject(new Error(UNREACHABLE)));
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} theme Empty for any.
 * @param {string} after The puzzle that is showing.
 * @returns {Promise<PuzzleView>}
 */
export const fetchPuzzle = (theme, after) =>
  ask(`/page/puzzles/next?${new URLSearchParams(theme ? { theme, after } : { after })}`);

/**
 * @param {PuzzleView} puzzle
 * @param {string} move
 * @returns {Promise<PuzzleAnswer>}
 */
export const sendAnswer = ({ id, meeting }, move) =>
  ask("/page/puzzles/answer", {
    method: "POST",
    // Accepting a page marks us as a browser, whose cookies are checked before a player is made.
    headers: { "Content-Type": "application/json", Accept: "application/json, text/html" },
    body: JSON.stringify({ puzzle: id, meeting, move }),
  });
