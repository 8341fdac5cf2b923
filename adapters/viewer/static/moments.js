/** The moments of a game that other rules would change, with the dice as they fell. */

/** @import { ChangedMoment } from "./dispute-types.js" */
/** @import { Child } from "./dom.js" */
import { wasAndNow } from "./correction.js";
import { button, h } from "./dom.js";

/** @param {ChangedMoment[]} moments @param {(n: number) => unknown} go @param {Child[]} actions What can be done about them. */
export function changedMoments(moments, go, ...actions) {
  const count = ["Nothing", "1 moment"][moments.length] ?? `${moments.length} moments`;
  const items = moments.map(({ n, turn, following, recorded, expected }) => {
    const link = button(`${turn ? `Turn ${turn}` : "Set-up"}: ${following ?? "go there"}`, () => go(n), {
      class: "about",
    });
    return h("li", {}, link, wasAndNow(recorded, expected, "Instead"));
  });
  return [
    h("p", { class: "headline" }, `${count} would change, with the dice as they fell.`),
    actions.some(Boolean) && h("div", { class: "buttons" }, ...actions),
    items.length > 0 && h("ul", {}, ...items),
  ];
}
