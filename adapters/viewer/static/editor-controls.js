/** Controls that several of the editor's panels use. */

/** @import { Child } from "./dom.js" */
/** @import { Named } from "./editor-types.js" */
import { button, fill, form, h } from "./dom.js";

/** Give a menu new choices, and keep its value if that is among them. @param {HTMLSelectElement} menu @param {Named[]} choices */
export function offer(menu, choices, value = menu.value) {
  fill(menu, ...choices.map(({ id, name }) => h("option", { value: id, selected: id === value }, name)));
}

/** Controls side by side. @param {Child[]} children */
export const pair = (...children) => h("div", { class: "pair" }, ...children);

/** @param {Child[]} children */
export const stack = (...children) => h("div", { class: "stack" }, ...children);

/** @param {Child[]} children */
export const buttons = (...children) => h("div", { class: "buttons" }, ...children);

/** What to do next, which a screen reader says as it changes. */
export const hint = () => h("p", { class: "hint", role: "status" });

/** @param {HTMLElement} element @param {string} text */
export function say(element, text) {
  if (element.textContent !== text) fill(element, text);
}

/** @param {string} word */
export const spoken = (word) => word[0].toUpperCase() + word.slice(1).replaceAll("-", " ");

/**
 * A small form under a heading, which folds away again once it has been taken.
 * @param {string} title @param {string} verb
 * @param {(values: Record<string, string>) => Promise<boolean>} send @param {Child[]} fields
 */
export function folded(title, verb, send, ...fields) {
  const submit = async (/** @type {Record<string, string>} */ values) => {
    if (!(await send(values))) return;
    inner.reset();
    element.open = false;
    summary.focus();
  };
  const [summary, inner] = [h("summary", {}, title), form(submit, stack(...fields, buttons(h("button", {}, verb))))];
  const element = h("details", {}, summary, inner);
  return element;
}

/** @param {string} label @param {(file: File) => unknown} take */
export function pictureButton(label, take) {
  const picker = h("input", { type: "file", accept: "image/*", hidden: true });
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) take(picker.files[0]);
    picker.value = "";
  });
  return h(
    "span",
    {},
    button(label, () => picker.click()),
    picker,
  );
}

/** @param {string} name @param {string} value @param {boolean} checked @param {Child[]} label */
export const radio = (name, value, checked, ...label) =>
  h("label", { class: "chip" }, h("input", { type: "radio", name, value, checked, "data-key": value }), ...label);

/** The value of the radio button that is on. @param {HTMLElement} group */
export const chosenIn = (group) =>
  /** @type {HTMLInputElement | null} */ (group.querySelector("input:checked"))?.value ?? "";
