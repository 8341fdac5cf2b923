/** Trying another number or table for a rule: the moments that it would change, and adopting it by a ruling. */

/** @import { ChangedMoment, RuleValue } from "./dispute-types.js" */
/** @import { Review } from "./review.js" */
import { dialog, openWith } from "./dialog.js";
import { button, field, fill, h, quiet, select } from "./dom.js";
import { changedMoments } from "./moments.js";
import { adopt, canRule } from "./rulings.js";

/** @type {[string, string][]} */
const YES_OR_NO = [
  ["true", "Yes"],
  ["false", "No"],
];

/** @param {Review} review */
export const canTryValues = (review) => !review.config.imported && review.source.send !== null && !review.view.side;

/** @param {Review} review @param {string} rule The title of the rule in question. A value named like it comes up first. */
export function tryValue(review, rule = "") {
  return openWith(review, "values", (/** @type {RuleValue[]} */ values) =>
    values.length > 0 ? open(review, values, rule) : review.notify("This game's rules have no numbers to change."),
  );
}

/** @param {Review} review @param {RuleValue[]} values @param {string} rule */
function open(review, values, rule) {
  const alike = values.find(({ part, name }) => [part, ...name.split(" › ")].includes(rule));
  let chosen = alike ?? values.find(({ part }) => part !== "General") ?? values[0];
  const names = [...new Set(values.map(({ part }) => part))];
  const parts = select(
    names.map((part) => [part, part]),
    chosen.part,
    { name: "part" },
  );
  const [which, entry] = [h("select", { name: "key" }), h("div")];
  const effects = h("div", { class: "effects", "aria-live": "polite" });
  let latest = 0;

  const forget = () => {
    latest += 1;
    fill(effects);
  };
  const choose = (/** @type {RuleValue} */ value) => {
    chosen = value;
    const options = values.filter(({ part }) => part === value.part);
    fill(which, ...options.map(({ key, name }) => h("option", { value: key, selected: key === value.key }, name)));
    fill(
      entry,
      field(isTable(value) ? "The table, as it should be" : `In place of ${spelt(value, value.value)}`, control(value)),
    );
    forget();
  };
  parts.addEventListener("change", () => choose(values.find(({ part }) => part === parts.value) ?? chosen));
  which.addEventListener("change", () => choose(values.find(({ key }) => key === which.value) ?? chosen));
  entry.addEventListener("input", forget);

  const see = async (/** @type {Record<string, string>} */ { typed }) => {
    const [turn, { key, value: old }] = [++latest, chosen];
    const value =
      typeof old === "string" ? typed.replaceAll("\r", "") : typeof old === "number" ? Number(typed) : typed === "true";
    const ruling = () => {
      element.close();
      adopt(review, "Adopt the change", ...remedy(chosen, value), rule !== "");
    };
    const go = (/** @type {number} */ n) => {
      element.close();
      review.inspect(n);
    };
    fill(effects, quiet("Going through the game…"));
    try {
      /** @type {ChangedMoment[]} */
      const moments = await review.source.send?.("values/try", review.view, { key, value });
      const offer = canRule(review) && value !== old && button("Adopt by a ruling", ruling);
      if (turn === latest) fill(effects, ...changedMoments(moments, go, offer));
    } catch (error) {
      if (turn === latest) fill(effects, h("p", { class: "refusal" }, /** @type {Error} */ (error).message));
    }
    return false;
  };

  choose(chosen);
  const about = quiet("Nothing is changed until you adopt it by a ruling.");
  const pickers = h("div", { class: "rule-value" }, field("Part of the rules", parts), field("Value", which), entry);
  const submit = h("div", { class: "buttons" }, h("button", { class: "primary" }, "See what would change"));
  const element = dialog(review, "Try another number", null, see, about, pickers, submit, effects);
  element.classList.add("roomy");
}

/** @param {RuleValue} chosen @param {RuleValue["value"]} value @returns {[string, Parameters<typeof adopt>[3]]} */
function remedy(chosen, value) {
  const name = `${chosen.part} › ${chosen.name}`;
  const change = isTable(chosen) ? "is changed" : `is ${spelt(chosen, value)}, not ${spelt(chosen, chosen.value)}`;
  return [`${name} ${change}.`, { remedy: "rules", refers_to: chosen.key, value, question: `What should ${name} be?` }];
}

/** @param {RuleValue} value */
const isTable = ({ value, choices }) => typeof value === "string" && choices.length === 0;

/** @param {RuleValue} value */
const choicesOf = ({ value, choices }) => (typeof value === "boolean" ? YES_OR_NO : choices);

/** @param {RuleValue} chosen @param {RuleValue["value"]} value */
const spelt = (chosen, value) => choicesOf(chosen).find(([word]) => word === String(value))?.[1] ?? String(value);

/** @param {RuleValue} chosen */
function control(chosen) {
  const [now, named] = [String(chosen.value), { name: "typed", required: true }];
  if (isTable(chosen)) return h("textarea", { ...named, rows: now.split("\n").length, wrap: "off" }, now);
  if (typeof chosen.value === "number") return h("input", { ...named, type: "number", step: "any", value: now });
  return select(choicesOf(chosen), now, named);
}
