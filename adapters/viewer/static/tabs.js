/** The side panels, one at a time. */

/** @import { Review } from "./review.js" */
import { branches } from "./branches.js";
import { button, h } from "./dom.js";
import { log } from "./log.js";
import { notes } from "./notes.js";
import { casualties, forces } from "./rosters.js";
import { whatIf } from "./whatif.js";

/** @param {Review} review */
export function tabs(review) {
  /** @type {Record<string, HTMLElement>} */
  const panels = {
    Log: log(review),
    Forces: forces(review),
    Casualties: casualties(review),
    Notes: notes(review),
    Branches: branches(review),
    "What if": whatIf(review),
  };
  const names = Object.keys(panels);
  const panel = h("div", { role: "tabpanel", class: "panel", "aria-label": names[0] }, panels[names[0]]);
  const show = (/** @type {string} */ name) => {
    for (const tab of buttons) tab.ariaSelected = String(tab.textContent === name);
    panel.ariaLabel = name;
    panel.replaceChildren(panels[name]);
    review.redraw();
  };
  const buttons = names.map((name, k) => button(name, () => show(name), { role: "tab", "aria-selected": String(!k) }));
  return h("aside", { class: "tabs" }, h("div", { role: "tablist" }, ...buttons), panel);
}
