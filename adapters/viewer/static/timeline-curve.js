/** The expected final result through the game, with its band, as the timeline draws it. */

/** @import { CurvePoint } from "./analysis-types.js" */
import { svg } from "./dom.js";

/** @typedef {{ left: number, right: number, top: number, deep: number }} Box */

const LETTER_WIDTH = 5;

/** The mean at an event, read between the points on either side. @param {CurvePoint[]} curve @param {number} n */
export function meanAt(curve, n) {
  const after = curve.find(([at]) => at >= n) ?? curve[curve.length - 1];
  const before = curve.findLast(([at]) => at <= n) ?? after;
  return before[1] + (after[1] - before[1]) * ((n - before[0]) / (after[0] - before[0] || Infinity));
}

/** The ends of the scale, and where a value falls on it. @param {CurvePoint[]} curve @param {number} top @param {number} deep */
export function scale(curve, top, deep) {
  const low = Math.floor(Math.min(...curve.map((point) => point[2])));
  const high = Math.max(Math.ceil(Math.max(...curve.map((point) => point[3]))), low + 1);
  return { low, high, y: (/** @type {number} */ value) => top + deep - ((value - low) / (high - low)) * deep };
}

/** @param {CurvePoint[]} curve @param {(n: number) => number} x @param {Box} box */
export function* plottedCurve(curve, x, { left, right, top, deep }) {
  const { low, high, y } = scale(curve, top, deep);
  const trace = (/** @type {number} */ k) =>
    curve.map((point) => `${x(point[0]).toFixed(1)} ${y(point[k]).toFixed(1)}`);
  yield svg("rect", { class: "band", x: left, y: top - 2, width: right - left, height: deep + 4 });
  yield svg("text", { class: "name", x: 2, y: top + deep / 2 + 4 }, "Expected");
  yield svg("text", { class: "scale", x: left - 5, y: top + 7 }, String(high));
  yield svg("text", { class: "scale", x: left - 5, y: top + deep + 1 }, String(low));
  yield svg("path", { class: "interval", d: `M${[...trace(3), ...trace(2).reverse()].join("L")}Z` });
  if (low < 0 && high > 0) yield svg("path", { class: "zero", d: `M${left} ${y(0)}H${right}` });
  yield svg("path", { class: "expected", d: `M${trace(1).join("L")}` });
}

/**
 * It takes the corner that the band keeps furthest from.
 * @param {CurvePoint[]} curve @param {string} title @param {(n: number) => number} x @param {Box} box
 */
export function curveTitle(curve, title, x, { left, right, top, deep }) {
  const { low, high } = scale(curve, top, deep);
  const wide = title.length * LETTER_WIDTH;
  const corners = [left + 6, right - wide - 6].flatMap((from) => {
    const under = curve.filter(
      (_, k) => x((curve[k + 1] ?? curve[k])[0]) > from && x((curve[k - 1] ?? curve[k])[0]) < from + wide,
    );
    return [
      { x: from, y: top + 9, room: high - Math.max(low, ...under.map((point) => point[3])) },
      { x: from, y: top + deep - 2, room: Math.min(high, ...under.map((point) => point[2])) - low },
    ];
  });
  const corner = corners.reduce((best, one) => (one.room > best.room ? one : best));
  return svg("text", { class: "title", x: corner.x, y: corner.y }, title);
}
