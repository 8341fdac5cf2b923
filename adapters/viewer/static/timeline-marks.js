/** A button under the timeline for each mistake and notable roll, with a line up to its place on the curve. */

/** @import { Finding, Mistake } from "./analysis-types.js" */
/** @import { MistakeCard } from "./mistake-card.js" */
/** @import { Review } from "./review.js" */
import { button, drawing, h } from "./dom.js";

/** The room that a button takes. */
const PITCH = 28;
const SIGNS = { up: "▲", down: "▼", turn: "◆" };

/** Its rank, on its side's own shape and colour. @param {Review} review @param {Mistake} mistake @param {number} k */
export const mistakeSign = (review, { side }, k) =>
  h("span", { class: "mark-sign" }, drawing(review.side(side)?.swatch ?? ""), h("b", {}, String(k + 1)));

/** @param {NonNullable<Finding["mark"]>} mark */
export const findingSign = (mark) => h("span", { class: `mark-sign ${mark}`, "aria-hidden": "true" }, SIGNS[mark]);

/**
 * As many as fit, mistakes first. They are in the order of the game, and each stands at `at`.
 * @param {Review} review @param {MistakeCard} card @param {(n: number) => number} x @param {number} left @param {number} right
 */
export function marks(review, card, x, left, right) {
  const { mistakes = [], sections = [] } = review.analysis.found ?? {};
  const mark = (/** @type {Node} */ sign, /** @type {string} */ label, /** @type {() => unknown} */ go) =>
    button(sign, go, { title: label, "aria-label": label, "data-key": label });
  const errors = mistakes.map((one, k) => ({
    n: one.n,
    element: mark(mistakeSign(review, one, k), `Mistake ${k + 1}. ${one.heading}`, () => card.show(one)),
  }));
  const others = sections.flatMap(({ title, items }) =>
    items.flatMap(({ n, heading, mark: kind }) =>
      n && kind ? { n, element: mark(findingSign(kind), `${title}. ${heading}`, () => review.inspect(n)) } : [],
    ),
  );
  const shown = [...errors, ...others].slice(0, Math.floor((right - left) / PITCH) + 1).sort((a, b) => a.n - b.n);
  const places = spaced(
    shown.map(({ n }) => x(n)),
    right,
  );
  return shown.map((one, k) => {
    one.element.style.left = `${places[k]}px`;
    return { ...one, at: places[k] };
  });
}

/** Rising positions, moved apart until no buttons overlap and none passes `right`. @param {number[]} wanted @param {number} right */
function spaced(wanted, right) {
  const places = [...wanted];
  for (let k = 1; k < places.length; k++) places[k] = Math.max(places[k], places[k - 1] + PITCH);
  for (let k = places.length - 1; k >= 0; k--)
    places[k] = Math.min(places[k], (places[k + 1] ?? right + PITCH) - PITCH);
  return places;
}
