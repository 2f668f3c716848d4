// Keeps this player in the queue, and tells the page how the search stands.

/** @import {SearchNews} from "wire" */
import { FINAL_REFUSALS, request } from "../request.js";
import { currentSearch, forgetSearch, keepSearch } from "./memory.js";

/**
 * @typedef {object} Standing
 * @property {"looking" | "offline" | "stopped" | "missed" | "lapsed" | "refused"} status
 * @property {SearchNews} [news]
 * @property {string} [refusal]
 */

const RETRY_AFTER = 2000;
const ANSWER_WITHIN = 10_000;

export class Search {
  /** @type {AbortController | undefined} */
  #asking;
  #retry = 0;
  #isOn = false;
  #show;

  /** @param {(standing: Standing) => void} show */
  constructor(show) {
    this.#show = show;
    addEventListener("storage", ({ key }) => {
      if (key === "undercut.search" && this.#isOn && !currentSearch()) this.#end("stopped");
    });
    addEventListener("pagehide", () => this.#rest());
    addEventListener("pageshow", () => this.#wake());
    // A phone in a pocket can't be asked, so its owner mustn't be paired.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#wake();
      else if (matchMedia("(pointer: coarse)").matches) this.#rest();
    });
  }

  begin() {
    if (this.#isOn) return;
    this.#isOn = true;
    keepSearch(currentSearch()?.offered);
    this.#show({ status: "looking" });
    this.#ask(false);
  }

  stop() {
    this.#end("stopped");
    // If this is lost, the server soon notices the silence.
    request("/page/search/stop", {}).catch(() => {});
  }

  /** @param {string} table */
  accept(table) {
    this.#end("stopped");
    location.assign(`/t/${table}`);
  }

  /** For a game that has begun on another page. */
  leaveBe() {
    this.#end("stopped");
  }

  #rest() {
    clearTimeout(this.#retry);
    const asking = this.#asking;
    this.#asking = undefined;
    asking?.abort();
  }

  #wake() {
    if (this.#isOn && !this.#asking) this.#ask(false);
  }

  /**
   * @param {Standing["status"]} status
   * @param {string} [refusal]
   */
  #end(status, refusal) {
    this.#isOn = false;
    this.#rest();
    forgetSearch();
    this.#show({ status, refusal });
  }

  /** @param {boolean} pause */
  async #ask(pause) {
    this.#rest();
    const memory = currentSearch();
    if (!memory) return this.#end("lapsed");
    const asking = new AbortController();
    this.#asking = asking;
    setTimeout(() => asking.abort(), ANSWER_WITHIN);
    /** @type {SearchNews | Error & {status?: number}} */
    const answer = await request(
      "/page/search",
      { pause, offered: memory.offered },
      asking.signal,
    ).catch((error) => error);
    if (this.#asking !== asking) return;
    if (answer instanceof Error) return this.#failed(answer);
    if (answer.has_missed) return this.#end("missed");
    // Another tab may have stopped it a moment ago.
    if (!currentSearch()) return this.#end("stopped");
    keepSearch(answer.found?.table);
    this.#ask(true);
    this.#show({ status: "looking", news: answer });
  }

  /** @param {Error & {status?: number}} error */
  #failed({ status = 0, message }) {
    if (FINAL_REFUSALS.includes(status)) return this.#end("refused", message);
    this.#retry = setTimeout(() => this.#ask(false), RETRY_AFTER);
    this.#show({ status: "offline" });
  }
}
