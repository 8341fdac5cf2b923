/**
 * What is left of an order for a group, or of a destination given before the roll. It is on show until it is used, and
 * if it is dropped the player is told why.
 */

/** @import { Review } from "./review.js" */
import { button, changes, fill, h } from "./dom.js";

export const OTHERS_PLAYED = "someone else has played";

export class HeldPlan {
  element = h("div", { class: "plan", role: "status" });
  /** @type {{ text: string } | null} The server's own record, to be sent back with the next answer. */ rest = null;
  /** Whether what is on show says that one was dropped. It stays until the next answer. */
  #dropped = false;
  /** The name under which this window remembers, over a reload, that it held one. */
  #memo = `plan ${location.pathname}`;

  /** @param {Review} review */
  constructor(review) {
    if (!review.source.send) return;
    if (sessionStorage.getItem(this.#memo)) this.#tell("the page was loaded again");
    const [anotherLine, outside] = [changes(), changes()];
    let begun = false;
    review.watch(() => {
      const [left, played] = [anotherLine(review.timeline), outside(review.outsideChanges)];
      if (begun && played) this.drop(OTHERS_PLAYED);
      else if (begun && left) this.drop("play was taken back, or another line or view was opened");
      begun = true;
    });
  }

  /** @param {{ plan?: { text: string }, remarks?: string[] }} reply */
  keep({ plan, remarks = [] }) {
    [this.rest, this.#dropped] = [plan ?? null, false];
    if (plan) sessionStorage.setItem(this.#memo, "held");
    else sessionStorage.removeItem(this.#memo);
    const cancel = button("Cancel", () => this.keep({}), { "aria-label": "Cancel the rest of the order" });
    fill(
      this.element,
      ...remarks.map((remark) => h("p", {}, remark)),
      plan && h("p", { class: "draft" }, h("span", {}, `Still to do. ${plan.text}`), cancel),
    );
  }

  /** Forget the plan, and the remarks on it, which another side's view must not show. @param {string} cause */
  drop(cause) {
    if (this.rest) this.#tell(cause);
    else if (!this.#dropped) this.keep({});
  }

  /** @param {string} cause */
  #tell(cause) {
    this.keep({ remarks: [`The rest of your order is dropped, as ${cause}. Give it again if you wish.`] });
    this.#dropped = true;
  }
}
