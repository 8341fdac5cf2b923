/** The controls that answer a correction's question. A dialog covers the map, so places are listed by name. */

/** @import { Review } from "./review.js" */
/** @import { Question } from "./types.js" */
import { diceName, dicePad } from "./dice-pad.js";
import { button, field, h, quiet, select } from "./dom.js";

const MOST_BUTTONS = 30;

/**
 * @param {Review} review @param {Question} question
 * @param {boolean} byEngine Whether the engine would make this roll or draw.
 * @param {(word: string) => unknown} answer @param {() => unknown} leaveToEngine
 */
export function correctionAnswers({ config }, question, byEngine, answer, leaveToEngine) {
  const { asks, prompt, options, places, dice, form } = question;
  const [few, many] = options.length > MOST_BUTTONS ? [[], options] : [options, []];
  const others = [...many, ...places.map((word) => ({ word, name: config.places[word].name }))];
  const engine = once(asks === "dice" ? "Roll for me" : "Draw for me", leaveToEngine);
  engine.classList.toggle("primary", byEngine);
  const buttons = few.map(({ word, name, hint }) => {
    const element = once(name, () => answer(word));
    if (hint && hint !== name) element.append(h("small", {}, hint));
    return element;
  });
  const names = others.map(({ word, name }) => /** @type {[string, string]} */ ([word, name]));
  return h(
    "div",
    { class: "asked" },
    h("p", { class: "headline" }, prompt),
    dice && faces(dice, answer),
    buttons.length > 0 && h("div", { class: "choices" }, ...buttons),
    others.length > 0 && entry(few.length > 0 ? "Or choose" : "Choose", select(names, ""), answer),
    form && places.length === 0 && entry(`Or type ${form}`, h("input"), answer),
    asks !== "order" &&
      h("div", { class: "buttons" }, engine, quiet("The engine's result goes on the record at once.")),
  );
}

/** A button that the second half of a double click does not press. @param {string} label @param {() => unknown} act */
const once = (label, act) => h("button", { type: "button", onclick: (event) => event.detail < 2 && act() }, label);

/**
 * A control with a button that sends its value. Enter does too, and does not accept the whole dialog.
 * @param {string} label @param {HTMLInputElement | HTMLSelectElement} control @param {(word: string) => unknown} answer
 */
function entry(label, control, answer) {
  const send = () => control.value.trim() && answer(control.value.trim());
  control.addEventListener("keydown", (event) => {
    if (/** @type {KeyboardEvent} */ (event).key !== "Enter") return;
    event.preventDefault();
    send();
  });
  return h("div", { class: "entry-line" }, field(label, control), button("Use", send));
}

/** @param {NonNullable<Question["dice"]>} dice @param {(word: string) => unknown} answer */
function faces(dice, answer) {
  const input = h("input", { placeholder: diceName(dice) });
  const line = entry("The faces", input, (typed) => answer(typed.split(/[\s,]+/).join(",")));
  return h(
    "div",
    { class: "asked" },
    line,
    dicePad(dice, input, () => true),
  );
}
