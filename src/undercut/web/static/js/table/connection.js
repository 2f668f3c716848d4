// The socket. It reconnects by itself, and resends a move until the server has answered it.

/** @import {Refusal, ServerFrame, View} from "wire" */
import { randomHex } from "../hex.js";

/**
 * @typedef {object} Listener
 * @property {(view: View) => void} view
 * @property {(online: boolean) => void} online
 * @property {(refusal: Refusal, move: string) => void} refused
 * @property {() => string} query What to add to the socket's address.
 */

const PING_AFTER = 4000;
const ANSWER_WITHIN = 5000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {{id: string, step: number, move: string, entropy?: string} | undefined} */
  #unanswered;
  #failures = 0;
  #heardAt = 0;
  #askedAt = 0;
  #retry = 0;
  #resting = false;
  #table;
  #listener;

  /**
   * @param {string} table
   * @param {Listener} listener
   */
  constructor(table, listener) {
    this.#table = table;
    this.#listener = listener;
    setInterval(() => this.#checkLine(), 1000);
    addEventListener("offline", () => this.#lost());
    addEventListener("online", () => this.wake());
    addEventListener("pagehide", () => this.rest());
    addEventListener("pageshow", () => this.wake());
  }

  /** Connects now, unless already connected. */
  wake() {
    this.#resting = false;
    if (this.#socket) return this.#checkLine();
    clearTimeout(this.#retry);
    const origin = location.origin.replace("http", "ws");
    const socket = new WebSocket(
      `${origin}/api/v1/tables/${this.#table}/socket?${this.#listener.query()}`,
    );
    this.#socket = socket;
    this.#heardAt = 0;
    this.#askedAt = Date.now();
    socket.onopen = () => this.#resend();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
  }

  /** Leaves the seat until `wake`. */
  rest() {
    this.#resting = true;
    this.#drop();
  }

  /**
   * One move at a time: a double tap's second move is dropped here.
   * @param {number} step
   * @param {string} move
   * @param {string} [entropy]
   */
  send(step, move, entropy) {
    if (this.#unanswered) return;
    this.#unanswered = { id: randomHex(8), step, move, entropy };
    this.#resend();
  }

  #resend() {
    if (this.#unanswered && this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(this.#unanswered));
    }
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    this.#heardAt = Date.now();
    this.#failures = 0;
    if (frame.type === "view") {
      this.#listener.online(true);
      this.#listener.view(frame);
    } else if (frame.type !== "pong" && frame.id === this.#unanswered?.id) {
      const { move } = this.#unanswered;
      this.#unanswered = undefined;
      if (frame.type === "error") this.#listener.refused(frame, move);
    }
  }

  /** A line can die without closing, so an unanswered ping counts as a loss. */
  #checkLine() {
    if (!this.#socket) return;
    if (this.#heardAt < this.#askedAt) {
      if (Date.now() - this.#askedAt > ANSWER_WITHIN) this.#lost();
    } else if (Date.now() - this.#heardAt > PING_AFTER) {
      this.#askedAt = Date.now();
      this.#socket.send('{"type":"ping"}');
    }
  }

  #drop() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #lost() {
    if (this.#resting) return;
    this.#drop();
    this.#listener.online(false);
    // Jitter keeps a whole node's players from returning in the same instant.
    const pause = Math.min(3000, 200 * 2 ** this.#failures) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.wake(), pause);
    if (++this.#failures % 4 === 0) this.#checkSeat();
  }

  async #checkSeat() {
    const answer = await fetch(`/page/tables/${this.#table}/seat`).catch(() => undefined);
    if (answer && [401, 403, 404, 410].includes(answer.status)) location.reload();
  }
}
