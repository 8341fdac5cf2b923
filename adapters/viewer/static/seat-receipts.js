/** The receipts that this browser keeps for its seat, and what it has to say if the past changes. */

/** @import { SeatStatus } from "./seat-types.js" */

export class Receipts {
  #key;
  /** @type {{ held: string[], warning: string, serious: boolean }} */
  #kept = { held: [], warning: "", serious: false };

  /** @param {string} game @param {string} seat */
  constructor(game, seat) {
    this.#key = `receipts of ${seat} in ${game}`;
  }

  /** Another window of this seat may have added to them. */
  get kept() {
    try {
      this.#kept = JSON.parse(localStorage.getItem(this.#key) ?? "null") ?? this.#kept;
    } catch {
      // With storage turned off, they last as long as the page.
    }
    return this.#kept;
  }

  /** @param {string} asked The receipt that the server was asked about. @param {SeatStatus} status */
  take(asked, { receipt, past }) {
    const kept = this.kept;
    const n = Number.parseInt(asked, 10);
    if (past === "missing") {
      kept.warning = `The past has changed. What you were shown up to event ${n} is no longer in this game, and no undo accounts for it. Ask the host.`;
      kept.serious = true;
    } else if (past === "left" && !kept.serious) {
      kept.warning = "Some play has been taken back or corrected. The log shows where, and why.";
    }
    kept.held = [...kept.held.filter((other) => other !== receipt), receipt];
    this.#save();
  }

  dismiss() {
    Object.assign(this.kept, { warning: "", serious: false });
    this.#save();
  }

  #save() {
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#kept));
    } catch {
      // As above.
    }
  }
}
