// The table page's one state record, and the things that a player can do to it.

/** @import {Refusal, View} from "wire" */
/** @import {Ledger} from "../proof/ledger.js" */
import { shortened, YOU } from "../board/verdict.js";
import { confirmed } from "../dialogs.js";
import { request } from "../request.js";
import { Connection } from "./connection.js";
import { savedOrder } from "./order.js";
import { slipIn } from "./slips.js";

/**
 * @typedef {object} State
 * @property {View} view What is on screen.
 * @property {View | undefined} upcoming A newer deal, kept back until the showdown is dismissed.
 * @property {number} receivedAt When the view arrived, by `performance.now()`.
 * @property {string | undefined} selected
 * @property {boolean} dismissed Whether the player has moved on from the last showdown.
 * @property {boolean} cancelling Whether the player has asked to cancel, and has no answer yet.
 * @property {boolean} online
 * @property {string} trouble
 * @property {string[] | undefined} order The player's own order for this deal's cards.
 */

/** @typedef {(state: State, before: State | undefined) => void} Observer */

const TROUBLE_LASTS = 4000;

/**
 * By seat, as this player would say them.
 * @param {View} view
 */
export const namesIn = (view) =>
  view.seats.map(({ name }, seat) => (seat === view.seat ? YOU : shortened(name || "Friend")));

export class Session {
  /** @type {State | undefined} */
  state;
  /** @type {Observer[]} */
  #observers = [];
  #troubleTimer = 0;

  /**
   * @param {string} table
   * @param {Ledger} ledger
   */
  constructor(table, ledger) {
    this.table = table;
    this.ledger = ledger;
    this.connection = new Connection(table, {
      view: (view) => this.#receive(view),
      online: (online) => this.state?.online !== online && this.update({ online }),
      refused: (refusal, move) => this.#refused(refusal, move),
      query: () => String(new URLSearchParams(ledger.offer)),
    });
  }

  /** @param {Observer} observer */
  observe(observer) {
    this.#observers.push(observer);
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    if (this.state) this.#become({ ...this.state, ...changes });
  }

  /** @param {string} move */
  can(move) {
    return Boolean(this.state?.view.legal.includes(move));
  }

  /**
   * Asks first, if the move looks like a costly slip.
   * @param {string} move
   */
  async play(move) {
    if (!this.state || !(move === "resign" || this.can(move))) return;
    const slip = slipIn(this.state.view, move);
    if (slip && !(await confirmed(slip))) return;
    if (move === "resign" || this.can(move)) this.#send(move);
  }

  /** @param {string} move */
  #send(move) {
    if (!this.state) return;
    const { step } = this.state.upcoming ?? this.state.view;
    this.connection.send(step, move, move === "next" ? this.ledger.offer.entropy : undefined);
  }

  /** Moves on from a showdown. */
  proceed() {
    const upcoming = this.state?.upcoming;
    if (upcoming) {
      this.update({ view: upcoming, upcoming: undefined, selected: undefined, dismissed: false });
    } else {
      this.play("next");
      this.update({ dismissed: true });
    }
  }

  /**
   * Something other than a move. A failure is shown, and gives undefined.
   * @param {string} action
   * @param {object} [body]
   */
  ask(action, body = {}) {
    return request(`/page/tables/${this.table}/${action}`, body).catch((error) =>
      this.complain(error.message),
    );
  }

  /** @param {string} trouble */
  complain(trouble) {
    clearTimeout(this.#troubleTimer);
    this.update({ trouble });
    this.#troubleTimer = setTimeout(() => this.update({ trouble: "" }), TROUBLE_LASTS);
  }

  /** @param {State} state */
  #become(state) {
    const before = this.state;
    this.state =
      before && before.view.deal !== state.view.deal ? { ...state, order: undefined } : state;
    for (const observer of this.#observers) observer(this.state, before);
  }

  /** @param {View} view */
  #receive(view) {
    const receivedAt = performance.now();
    this.ledger.note(view);
    if (!this.state) {
      const idle = { upcoming: undefined, selected: undefined, online: true, trouble: "" };
      const order = savedOrder(this.table, view.deal);
      return this.#become({
        view,
        receivedAt,
        order,
        dismissed: false,
        cancelling: false,
        ...idle,
      });
    }
    const { view: shown, selected, dismissed } = this.state;
    const unread = shown.result && !shown.seats[shown.seat].ready && !dismissed;
    if (unread && view.deal > shown.deal) return this.update({ upcoming: view, receivedAt });
    // A fresh draw clears the selection, so that a stray tap can't discard an old choice.
    const keeps = view.phase === shown.phase && view.hand.join() === shown.hand.join();
    return this.update({
      view,
      receivedAt,
      selected: keeps ? selected : undefined,
      dismissed: dismissed && view.deal === shown.deal,
    });
  }

  /**
   * @param {Refusal} refusal
   * @param {string} move
   */
  #refused(refusal, move) {
    if (refusal.code !== "stale") this.complain(refusal.message);
    // The rival moved while the player was confirming: they still mean it.
    else if (move === "resign") this.#send(move);
  }
}
