/** What a tap on the map means while a question is open: a unit, then its target or its destination. */

/** @import { Spot } from "./board.js" */
/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */

/** Take a tap as an answer, if it is one. Returns whether it was. @param {Review} review @param {Orders} orders @param {Spot} spot */
export function tap(review, orders, { unit, casualty, place }) {
  const { question, legal } = orders;
  if (!question) return false;
  // The tap may have been meant for the question before, so it must not open a story either.
  if (!orders.ready()) return true;
  const choose = (/** @type {string} */ thing) => {
    orders.choose(thing);
    return true;
  };
  const piece = [unit, casualty].find((one) => one && legal.has(one));
  if (piece) return choose(piece);
  const wantsPlace = place !== null && legal.has(place) && !Object.hasOwn(question.shortcuts, place);
  if (unit && unit === question.unit && !wantsPlace && orders.back()) return true;
  if (unit && !wantsPlace && orders.changeUnit(unit)) return true;
  const foe = unit && question.unit && review.timeline.one("unit", unit, review.at)?.side !== question.side;
  if (place && legal.has(place) && (wantsPlace || !foe)) return choose(place);
  return place !== null && question.towards !== null && !foe && choose(place);
}
