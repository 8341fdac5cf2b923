/** What a tap on the map means while a question is open: a unit, then its target or its destination. */

/** @import { Spot } from "./board.js" */
/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
/** @import { Question } from "./types.js" */
import { explainRefusal } from "./allow.js";

/** Take a tap as an answer, or say why it is none, or else open a story. @param {Review} review @param {Orders} orders @param {Spot} spot */
export async function tap(review, orders, spot) {
  const { unit, casualty, place } = spot;
  const { question } = orders;
  // The tap may have been meant for the question before, so it must not open a story either.
  if (question && !orders.ready()) return;
  const foe =
    question?.unit && unit && review.timeline.one("unit", unit, review.at)?.side !== question.side ? unit : null;
  if (question && answer(orders, question, spot, foe !== null)) return;
  const aim = foe ?? place;
  if (question?.unit && aim && (await explainRefusal(review, orders, aim))) return;
  review.select(unit ?? casualty);
}

/**
 * Returns whether the tap meant anything. A counter stands for its place, unless it is a foe or another unit to order.
 * @param {Orders} orders @param {Question} question @param {Spot} spot @param {boolean} foe
 */
function answer(orders, question, { unit, casualty, place }, foe) {
  const { legal } = orders;
  const asked = place !== null && legal.has(place) && !Object.hasOwn(question.shortcuts, place);
  const goes = place !== null && !foe && (legal.has(place) || question.towards !== null);
  const piece = [unit, casualty].find((one) => one && legal.has(one));
  if (!piece && unit && !asked && (unit === question.unit ? orders.back() : orders.changeUnit(unit))) return true;
  const thing = piece ?? (asked || goes ? place : null);
  if (thing) orders.choose(thing);
  return Boolean(thing);
}
