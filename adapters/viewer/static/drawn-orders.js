/** Orders that are drawn on the map, as a legend and as lines of text. */

/** @import { DrawnOrder } from "./analysis-types.js" */
import { drawing, h } from "./dom.js";

const ROLES = { played: "Played", better: "Better", tried: "Yours", hint: "Hint" };

/** @param {DrawnOrder} order */
export const orderLine = ({ role, badge, text }) =>
  h("p", { class: "order-line" }, drawing(badge, "role"), h("span", {}, h("b", {}, ROLES[role]), " ", text));

/** An entry for each order that shows on the map. @param {DrawnOrder[]} orders */
export const legend = (orders) =>
  orders.filter(({ svg }) => svg).map(({ role, badge }) => h("span", {}, drawing(badge, "role"), ROLES[role]));
