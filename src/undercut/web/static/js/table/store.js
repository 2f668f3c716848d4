// A state and its observers. Each is shown every state in turn, so their order doesn't matter.

/**
 * @template State
 * @typedef {(state: State, before: State | undefined) => void} Observer
 */

/** @template State */
export class Store {
  /** @type {State | undefined} */
  state;
  /** @type {Observer<State>[]} */
  #observers = [];
  /** @type {Observer<State>[]} */
  #finishers = [];
  /** @type {[State, State | undefined][]} */
  #untold = [];

  /** @param {Observer<State>} observer */
  observe(observer) {
    this.#observers.push(observer);
  }

  /**
   * For work that measures or focuses the page, and so needs every observer to have drawn.
   * @param {Observer<State>} finisher
   */
  afterDrawing(finisher) {
    this.#finishers.push(finisher);
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    if (this.state) this.become({ ...this.state, ...changes });
  }

  /** @param {State} state */
  become(state) {
    this.#untold.push([state, this.state]);
    this.state = state;
    if (this.#untold.length > 1) return;
    try {
      // An observer's own update joins the end of this list.
      for (const change of this.#untold) {
        for (const observer of [...this.#observers, ...this.#finishers]) observer(...change);
      }
    } finally {
      this.#untold = [];
    }
  }
}
