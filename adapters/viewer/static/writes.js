/** Changing the game. A write belongs to what the person saw, and there is never more than one on its way. */

/** @import { Review } from "./review.js" */
/** @import { Seen } from "./types.js" */
import { absorbSecondClick } from "./double-click.js";

export class Writes {
  underWay = false;
  /** @type {Seen[]} What was on show when each open dialog was opened. */ #pins = [];
  #review;

  /** @param {Review} review */
  constructor(review) {
    this.#review = review;
  }

  /** Make every write belong to the line as it is now, until the function that this returns is called. */
  pin() {
    const pin = this.#review.seen;
    this.#pins.push(pin);
    return () => {
      this.#pins = this.#pins.filter((other) => other !== pin);
    };
  }

  /**
   * The server is told the line as it was when the person's dialog opened, or else as it is on show, and refuses if
   * that has changed. The second half of a double click writes nothing.
   * @param {string} path @param {object} body
   */
  async send(path, body) {
    const review = this.#review;
    if (this.underWay) {
      review.notify("Your last change is still on its way, so that one was not sent.");
      return null;
    }
    const pin = this.#pins.at(-1);
    const { view, head } = pin ?? review.seen;
    absorbSecondClick();
    this.underWay = true;
    review.notify("");
    review.redraw();
    try {
      const reply = await review.source.send?.(path, view, { ...body, head });
      if (reply.branch) await review.go({ branch: reply.branch, at: "end" });
      else if (!reply.question) await review.attempt(() => review.refresh(true));
      if (reply.branch && pin) Object.assign(pin, review.seen);
      if (reply.notice) review.notify(reply.notice);
      return reply;
    } catch (error) {
      await review.refresh().catch(() => {});
      review.showError(error);
      return null;
    } finally {
      this.underWay = false;
      review.redraw();
    }
  }
}
