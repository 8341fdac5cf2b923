/** The controls that answer a question: a button for each option, dice to tap, and a line to type on. */

/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
/** @import { Question } from "./types.js" */
import { die } from "./dice.js";
import { button, form, h, quiet } from "./dom.js";

const MOST_BUTTONS = 60;
const MOST_PLACE_BUTTONS = 12;

/** @param {Review} review @param {Orders} orders @param {Question} question */
export function answers({ config, timeline, at }, orders, { asks, options, places, dice, form: wanted }) {
  const isPlace = (/** @type {{ word: string }} */ { word }) => Object.hasOwn(config.places, word);
  const onMap = options.filter((option) => isPlace(option) || timeline.one("unit", option.word, at));
  const crowded = onMap.filter(isPlace).length > MOST_PLACE_BUTTONS;
  // Actions such as "done" get a list of their own, so that a long list of units does not bury them.
  const lists = [
    options.filter((option) => !onMap.includes(option)),
    onMap.filter((option) => !crowded || !isPlace(option) || option.hint),
  ].map((listed) => {
    const buttons = listed.slice(0, MOST_BUTTONS).map(({ word, name, hint }) => {
      const element = button(name, () => orders.answer(word, name), {
        "data-word": word,
        onpointerenter: () => orders.point(word),
        onpointerleave: () => orders.point(null),
        onfocus: () => orders.point(word),
      });
      if (hint) element.append(h("small", {}, hint === name ? word : hint));
      return element;
    });
    return h("div", { class: listed.some((option) => option.hint) ? "options hinted" : "options" }, ...buttons);
  });
  const hint = dice ? `Type ${named(dice.each)} as rolled` : wanted ? `Type ${wanted}` : "Or type the order";
  const input = h("input", { name: "words", placeholder: hint, "aria-label": hint, list: "options", required: true });
  if (dice) input.inputMode = "numeric";
  const engine = asks === "dice" ? "Roll for me" : "Draw for me";
  return h(
    "div",
    { class: "answers" },
    asks !== "order" && button(engine, () => orders.answer("roll"), { class: "primary" }),
    dice && dice.sides <= 20 && dice.count <= 6 && dicePad(dice, input),
    (crowded || places.length > 0) && quiet("Click a marked place on the map."),
    ...(onMap.length > lists[0].childElementCount ? lists.reverse() : lists),
    form(({ words }) => orders.answer(words), input, h("button", { "data-key": "send" }, "Send")),
    h("datalist", { id: "options" }, ...options.map(({ word, hint: label }) => h("option", { value: word, label }))),
  );
}

/** The dice to pick up, in order: "2d6+1d8". @param {number[]} sizes */
function named(sizes) {
  const starts = [...sizes.keys()].filter((k) => sizes[k] !== sizes[k - 1]);
  return starts.map((start, k) => `${(starts[k + 1] ?? sizes.length) - start}d${sizes[start]}`).join("+");
}

/**
 * Faces to tap, for a table with real dice and no keyboard.
 * @param {NonNullable<Question["dice"]>} dice @param {HTMLInputElement} input
 */
function dicePad(dice, input) {
  const { count, sides } = dice;
  const tap = (/** @type {number} */ face) => {
    const faces = input.value.split(" ").filter(Boolean);
    input.value = [...(faces.length < count ? faces : []), face].join(" ");
  };
  const faces = Array.from({ length: sides }, (_, k) => button(die(k + 1, sides, dice), () => tap(k + 1)));
  return h("div", { class: "pad", role: "group", "aria-label": "The faces that you rolled" }, ...faces);
}
