// What this browser has witnessed at a table. It is shared by tabs and survives a reload.

/** @import {View} from "wire" */
/** @import {Witness} from "./check.js" */
import { randomHex } from "../hex.js";
import { keepFor, recallFor } from "../storage.js";

export class Ledger {
  #table;
  #upcoming;

  /**
   * @param {string} table
   * @param {number} upcoming The number of the next deal.
   * @param {string} commitment To that deal's secret, from the page itself.
   */
  constructor(table, upcoming, commitment) {
    this.#table = table;
    this.#upcoming = upcoming;
    this.#change(upcoming, { commitment, entropy: randomHex(16), sights: [] });
  }

  /** Our randomness for the next deal, and the commitment that it answers. */
  get offer() {
    const { commitment = "", entropy = "" } = this.witness(this.#upcoming) ?? {};
    return { commitment, entropy };
  }

  /**
   * @param {number} deal
   * @returns {Witness | undefined}
   */
  witness(deal) {
    return this.#deals()[deal];
  }

  /** @param {View} view */
  note({ deal, proof, hand, log, first_upcard, turn }) {
    this.#upcoming = deal + 1;
    const commitment = proof?.next_commitment ?? "";
    this.#change(deal + 1, { commitment, entropy: randomHex(16), sights: [] });
    if (!deal) return;
    const latecomer = { commitment: proof?.commitment ?? "", entropy: "", sights: [] };
    this.#change(deal, latecomer, (witness) => {
      if (turn !== null)
        witness.sights = [...witness.sights.slice(0, 1), { hand, log, first_upcard }];
    });
  }

  /** @returns {Record<number, Witness>} */
  #deals() {
    return recallFor("proof", this.#table, {});
  }

  /**
   * A commitment, once noted, is never replaced: a server that changes it is caught.
   * @param {number} deal
   * @param {Witness} ifNew
   * @param {(witness: Witness) => void} [edit]
   */
  #change(deal, ifNew, edit) {
    const deals = this.#deals();
    deals[deal] ??= ifNew;
    edit?.(deals[deal]);
    const recent = Object.entries(deals).filter(([number]) => Number(number) > deal - 3);
    keepFor("proof", this.#table, Object.fromEntries(recent));
  }
}
