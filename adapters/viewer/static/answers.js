/** The controls that answer a question: a button for each option, dice to tap, and a line to type on. */

/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
/** @import { Group, Option, Question } from "./types.js" */
import { diceName, dicePad } from "./dice-pad.js";
import { button, form, h, quiet } from "./dom.js";

const MOST_PLACE_BUTTONS = 12;
const MOST_WITH_HINTS = 8;

/** @param {Review} review @param {Orders} orders @param {Question} question */
export function answers(review, orders, question) {
  const { asks, dice, form: wanted } = question;
  const hint = dice ? `Type ${diceName(dice)}` : wanted ? `Type ${wanted}` : "Or type the order";
  const line = h("input", { name: "words", placeholder: hint, "aria-label": hint, list: !dice && "options" });
  line.addEventListener("beforeinput", (event) => orders.ready(true) || event.preventDefault());
  const send = h("button", { class: dice && "primary" }, "Send");
  const engine = asks !== "order" && button(dice ? "Roll for me" : "Draw for me", () => orders.answer("roll"));
  const names = dice ? [] : offered(review, question).map(({ name }) => name);
  return h(
    "div",
    { class: dice ? "answers rolling" : "answers", role: "group", "aria-label": "Your answer" },
    dice ? dicePad(dice, line, () => orders.ready()) : tapHint(review, orders, question),
    ...optionLists(review, orders, question),
    form(() => orders.send(), line, send, engine),
    h("datalist", { id: "options" }, ...names.map((value) => h("option", { value }))),
  );
}

/** Whatever answers a question, with the name by which it may be typed. @param {Review} review @param {Question} question */
export function offered(review, { options, groups, places, shortcuts, towards }) {
  const anywhere = towards === null ? [] : Object.keys(review.config.places);
  const things = new Set([...places, ...Object.keys(shortcuts), ...anywhere]);
  return [
    ...options,
    ...groups.map(({ id, name }) => ({ word: id, name })),
    ...[...things].map((word) => ({ word, name: review.name(word) })),
  ];
}

/** @param {Review} review @param {Orders} orders @param {Question} question */
function tapHint({ config, timeline, at }, { legal }, { unit, towards }) {
  const units = [...legal].some((word) => timeline.one("unit", word, at));
  const places = [...legal].some((word) => Object.hasOwn(config.places, word));
  const where = towards === null ? places && "a marked place" : "any place to head for";
  const things = [units && (unit ? "a target" : "a unit"), where].filter(Boolean);
  return things.length > 0 && quiet(`On the map, tap ${things.join(" or ")}.`);
}

/**
 * Units and places, then actions such as "done". Where there are many places, the map and the typed line offer them.
 * @param {Review} review @param {Orders} orders @param {Question} question
 */
function optionLists(review, orders, { options, groups, shortcuts, unit }) {
  const { config, timeline, at } = review;
  const isUnit = (/** @type {{ word: string }} */ { word }) => timeline.one("unit", word, at);
  const places = options.filter(({ word }) => Object.hasOwn(config.places, word));
  const actions = options.filter((option) => !places.includes(option) && !isUnit(option));
  const few = [places, places.filter((place) => place.hint)].find((some) => some.length <= MOST_PLACE_BUTTONS);
  const targets = Object.keys(unit ? shortcuts : {}).map((word) => ({ word, name: review.name(word), hint: "" }));
  const { rows, others, loose } = inGroups(orders, options.filter(isUnit), groups);
  const list = (/** @type {Option[]} */ listed) => {
    const hinted =
      listed.length <= MOST_WITH_HINTS &&
      (listed !== loose || rows.length === 0) &&
      listed.some((option) => option.hint);
    const buttons = listed.map((option) => optionButton(orders, option, hinted));
    return buttons.length > 0 && h("div", { class: hinted ? "options hinted" : "options" }, ...buttons);
  };
  const shots = targets.filter(isUnit).map((target) => optionButton(orders, target, false));
  const aimed = shots.length > 0 && h("div", { class: "options targets" }, h("small", {}, "Targets"), ...shots);
  return [...rows, list(loose), list(few ?? []), list(actions), aimed, others];
}

/**
 * A row for each group, which can be tapped as a whole or by its units. Groups that cut across those are folded away.
 * @param {Orders} orders @param {Option[]} units @param {Group[]} groups
 */
function inGroups(orders, units, groups) {
  const whole = (/** @type {Group} */ { id, name }) =>
    button(name, () => orders.answer(id, name), { class: "group", "data-word": id, title: "One order for them all" });
  const loose = new Map(units.map((unit) => [unit.word, unit]));
  const small = groups.filter((group) => !group.place).sort((a, b) => a.units.length - b.units.length);
  const shown = small.filter(
    ({ units }) => units.every((id) => loose.has(id)) && units.every((id) => loose.delete(id)),
  );
  const rows = groups
    .filter((group) => shown.includes(group))
    .map((group) => {
      const members = units.filter(({ word }) => group.units.includes(word));
      const buttons = members.map((unit) => {
        const element = optionButton(orders, unit, false);
        element.ariaLabel = unit.name;
        if (unit.name.startsWith(`${group.name} `)) element.textContent = unit.name.slice(group.name.length + 1);
        return element;
      });
      return h("div", { class: "options" }, whole(group), ...buttons);
    });
  const rest = groups.filter((group) => !shown.includes(group)).map(whole);
  const folded = h("details", {}, h("summary", {}, "Other groups"), h("div", { class: "options" }, ...rest));
  return { rows, others: rest.length > 0 && folded, loose: [...loose.values()] };
}

/** @param {Orders} orders @param {Option} option @param {boolean} hinted Whether there is room for its hint. */
function optionButton(orders, { word, name, hint }, hinted) {
  const element = button(name, () => orders.choose(word, name), {
    "data-word": word,
    title: !hinted && hint,
    onpointerenter: () => orders.point(word),
    onpointerleave: () => orders.point(null),
    onfocus: () => orders.point(word),
  });
  if (hinted && hint && hint !== name) element.append(h("small", {}, hint));
  return element;
}
