/** Trying another reading of an unclear rule: the moments that it would change, with the dice as they fell. */

/** @import { ChangedMoment, ReadingTried } from "./dispute-types.js" */
/** @import { Review } from "./review.js" */
import { carryForward } from "./correction.js";
import { dialog } from "./dialog.js";
import { button, fill, h, quiet } from "./dom.js";
import { changedMoments } from "./moments.js";
import { adopt, canRule } from "./rulings.js";
import { seat } from "./viewpoint.js";

/** What Why says of a reading, with a button to try the other. @param {Review} review @param {string} id @param {string} text */
export function readingNote(review, id, text) {
  const offer = review.source.send && !seat && button("Try the other reading", () => tryReading(review, id, true));
  return h("div", { class: "reading" }, h("p", {}, text), offer && h("div", { class: "buttons small" }, offer));
}

/** List every unclear rule of the game, to try one. @param {Review} review */
export function chooseReading(review) {
  const doubts = Object.entries(review.config.readings).map(([id, { doubt }]) =>
    button(doubt, () => {
      element.close();
      tryReading(review, id, false);
    }),
  );
  const list = h("div", { class: "doubts" }, ...doubts);
  const element = dialog(review, "Which unclear rule?", null, async () => true, list);
}

/** @param {Review} review @param {string} id @param {boolean} ofEvent As for `adopt`. */
async function tryReading(review, id, ofEvent) {
  const { doubt, values } = review.config.readings[id];
  const body = h("div", { class: "effects", "aria-live": "polite" }, quiet("Going through the game…"));
  const element = dialog(review, "Try the other reading", null, async () => true, quiet(doubt), body);
  element.classList.add("roomy");
  const closing = (/** @type {() => unknown} */ act) => () => {
    element.close();
    act();
  };

  const outcome = (/** @type {string} */ value, /** @type {ChangedMoment[]} */ moments) => {
    const change = { n: moments[0]?.n ?? review.timeline.length, reading: `${id}=${value}` };
    const keep = closing(() => carryForward(review, "The same dice, read the other way", values[value], change, null));
    const remedy = { remedy: "reading", refers_to: `${id}=${value}`, question: doubt };
    const ruling = closing(() => adopt(review, "Adopt the other reading", values[value], remedy, ofEvent));
    return [
      h("h3", {}, "Read the other way"),
      h("p", {}, values[value]),
      ...changedMoments(
        moments,
        (n) => closing(() => review.inspect(n))(),
        canRule(review) && moments.length > 0 && button("Keep as a branch, with the same dice", keep),
        canRule(review) && button("Adopt by a ruling", ruling),
      ),
    ];
  };
  try {
    /** @type {ReadingTried} */
    const { in_force, moments } = await (review.source.send?.(`reading?name=${encodeURIComponent(id)}`, review.view) ??
      {});
    const outcomes = Object.entries(moments).flatMap(([value, changed]) => outcome(value, changed));
    fill(body, h("h3", {}, "In force"), h("p", {}, values[in_force]), ...outcomes);
  } catch (error) {
    fill(body, h("p", { class: "refusal" }, /** @type {Error} */ (error).message));
  }
}
