/** Dice, the table that they are read on, and the rule behind both. */

/** @import { Dice, Outcome, Rule } from "./types.js" */
import { h, svg } from "./dom.js";

/** @type {[string, string][]} Who may roll a side's dice. */
export const DICE = [
  ["engine", "Hotwash rolls"],
  ["typed", "We roll real dice"],
  ["all-typed", "We roll ties too"],
];

/** For each face, which spots of a three by three grid are pips. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];
const MOST_DRAWN = 20;

/**
 * One die. Against a target, a success is solid and a failure is pale.
 * @param {number} face @param {number} sides @param {{ target: number | null, least?: number | null }} needs
 */
export function die(face, sides, { target, least = null }) {
  const succeeds = face <= (target ?? face) && face >= (least ?? face);
  const verdict = target === null && least === null ? "" : succeeds ? "success" : "failure";
  const label = `${face} on a d${sides}${verdict && `, a ${verdict}`}`;
  const picture = svg("svg", { class: `die ${verdict}`, viewBox: "0 0 36 36", role: "img", "aria-label": label });
  if (sides === 6) {
    picture.append(svg("rect", { x: 1.5, y: 1.5, width: 33, height: 33, rx: 7 }));
    for (const spot of [...PIPS[face - 1]].map(Number)) {
      picture.append(svg("circle", { cx: 10 + 8 * (spot % 3), cy: 10 + 8 * Math.floor(spot / 3), r: 3.1 }));
    }
  } else {
    const number = svg("text", { x: 18, y: 23.5, "font-size": face > 99 ? 13 : 16 }, String(face));
    picture.append(svg("path", { d: "M18 1.5L33 10V26L18 34.5L3 26V10Z" }), number);
  }
  return picture;
}

/** @param {Dice} roll */
export function dice(roll) {
  const { faces, sides, each, opposing = 0 } = roll;
  const more = faces.length > MOST_DRAWN && `and ${faces.length - MOST_DRAWN} more`;
  const drawn = faces.slice(0, MOST_DRAWN).map((face, k) => die(face, each?.[k] ?? sides, roll));
  const theirs = drawn.splice(faces.length - opposing);
  return h("span", { class: "dice" }, ...drawn, theirs.length > 0 && "vs", ...theirs, more);
}

/** Each result with its chance. The one that came up is marked. @param {Outcome[]} rows */
export function outcomes(rows) {
  const row = (/** @type {Outcome} */ { result, text, chance, share, marked }) => {
    const bar = h("span", { class: "bar" });
    bar.style.width = `${share * 100}%`;
    return h(
      "tr",
      { class: marked && "marked", "aria-current": marked && "true" },
      h("th", { scope: "row" }, result),
      h("td", {}, text),
      h("td", { class: "chance" }, chance, bar),
    );
  };
  return (
    rows.length > 0 && h("table", { class: "outcomes", "aria-label": "Results and their chances" }, ...rows.map(row))
  );
}

/** @param {Rule} rule @param {boolean} badged Whether to say whose rule it is. A game from VASSAL has none to tell apart. */
export function ruleText({ title, origin, text }, badged = true) {
  const badge = h("span", { class: `badge ${origin}` }, origin === "house" ? "House rule" : "Published rule");
  return h("div", { class: "rule" }, h("h4", {}, title, " ", badged && badge), h("p", {}, text));
}
