/** The Hint button of the open question, and the order that it finds. */

/** @import { Advice } from "./analysis-types.js" */
/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
import { button, fill, h, quiet } from "./dom.js";
import { orderLine } from "./drawn-orders.js";
import { follow } from "./jobs.js";

/** Emptying `element` drops the hint, or gives up the search for it. @param {Review} review @param {Orders} orders */
export function hint(review, orders) {
  const element = h("div", { class: "hint", role: "status" });
  const search = async () => {
    const progress = h("div");
    fill(element, h("p", {}, "Bots are trying the orders out…"), progress);
    try {
      const handle = await review.source.send?.("hint", review.view, { at: review.at });
      /** @type {Advice | null} */
      const advice = await follow(review, progress, handle, () => element.contains(progress) || fill(progress));
      if (advice && element.contains(progress)) show(advice);
    } finally {
      if (element.contains(progress)) fill(element);
    }
  };
  const show = (/** @type {Advice} */ { order, text, method }) => {
    const dismiss = () => {
      fill(element);
      orders.draw([]);
    };
    const give = button("Give this order", () => orders.answerAfresh(order.words));
    const details = h("details", {}, h("summary", {}, "How it was found"), quiet(method));
    const buttons = h("div", { class: "buttons small" }, give, button("Hide the hint", dismiss));
    fill(element, orderLine(order), quiet(text), buttons, details);
    orders.draw([order]);
  };
  const ask = button("Hint", () => review.attempt(search), { "data-key": "hint" });
  review.watch(() => {
    ask.hidden = !review.analysis.canStart || review.snapshot.question?.asks !== "order";
  });
  return { element, button: ask };
}
