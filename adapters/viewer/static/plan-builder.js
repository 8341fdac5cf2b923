/** Builds the plans that a what-if tries: a first order, the umpire's edits, and orders for later turns. */

/** @import { Review } from "./review.js" */
/** @import { PlanForm } from "./plan-dialogs.js" */
import { openWith } from "./dialog.js";
import { button, changes, fill, h, iconButton, quiet } from "./dom.js";
import { askForEdit, askForOrder } from "./plan-dialogs.js";

/** @typedef {{ text: string, name: string, first?: boolean }} Part As the server takes it, and in names. */

/**
 * @param {Review} review @param {() => number} start The event that the plans follow.
 * @param {HTMLTextAreaElement} orders The box from which a plan takes its first order.
 * @param {(line: string) => string} inWords
 */
export function planBuilder(review, start, orders, inWords) {
  const element = h("div", { class: "plans" });
  /** @type {Part[][]} */
  let plans = [[]];
  const text = (/** @type {Part[]} */ parts) => parts.map((part) => part.text).join("; ");
  const typed = () => orders.value.split("\n").filter((line) => line.trim());
  const path = (words = "") => `plan?${new URLSearchParams({ at: String(start()), words })}`;

  /** The server reads the plan with its new part, so a mistake is shown while the dialog is open. */
  const adder = (/** @type {Part[]} */ parts) => (/** @type {string} */ part) =>
    review.attempt(async () => {
      /** @type {PlanForm} */
      const read = await review.source.send?.(path(`${text(parts)}; ${part}`), review.view);
      parts.push({ text: part, name: read.parts.at(-1) ?? part });
      draw();
    });
  const addOrder = (/** @type {Part[]} */ parts) =>
    openWith(review, path(), (form) => askForOrder(review, form, adder(parts)));
  const addEdit = (/** @type {Part[]} */ parts) =>
    openWith(review, path(), (form) =>
      openWith(review, "editable", (editable) => askForEdit(review, form, editable, adder(parts))),
    );
  const takeFirstOrder = (/** @type {Part[]} */ parts) => {
    const lines = typed();
    const line = lines.pop() ?? "";
    parts.unshift({ text: inWords(line), name: `First: ${line}`, first: true });
    orders.value = lines.map((kept) => `${kept}\n`).join("");
    orders.dispatchEvent(new Event("input"));
    draw();
  };

  const card = (/** @type {Part[]} */ parts, /** @type {number} */ k) => {
    const row = (/** @type {Part} */ part) => {
      const remove = () => {
        parts.splice(parts.indexOf(part), 1);
        draw();
        /** @type {HTMLElement | null} */ (element.querySelector('[data-key^="order-"]'))?.focus();
      };
      return h("li", {}, h("span", {}, part.name), iconButton("close", `Remove: ${part.name}`, remove));
    };
    const last = typed().at(-1);
    const title = parts.length > 0 ? `Plan ${k + 1}` : k > 0 ? "Another plan, to compare" : "Or try a plan";
    return h(
      "div",
      { class: "plan", role: "group", "aria-label": title },
      h("h4", {}, title),
      parts.length > 0 && h("ul", {}, ...parts.map(row)),
      parts.length + k === 0 && quiet("Give orders for later turns, or start from a changed position."),
      h(
        "div",
        { class: "buttons small" },
        button("Add a later order", () => addOrder(parts), { "data-key": `order-${k}` }),
        button("Add an umpire's edit", () => addEdit(parts), { "data-key": `edit-${k}` }),
        parts.length > 0 &&
          !parts[0].first &&
          last &&
          button(`Begin it with “${last}”`, () => takeFirstOrder(parts), { "data-key": `first-${k}` }),
      ),
    );
  };
  const draw = () => {
    plans = [...plans.filter((parts) => parts.some((part) => !part.first)), []];
    fill(element, ...plans.map(card));
  };

  const offered = changes();
  const relabel = () => offered(typed().join("\n")) && draw();

  const turned = changes();
  review.watch(() => {
    if (!turned(review.view.side)) return;
    plans = [];
    draw();
  });
  for (const change of ["input", "change"]) orders.addEventListener(change, relabel);
  draw();
  return { element, tries: () => plans.map(text).filter(Boolean) };
}
