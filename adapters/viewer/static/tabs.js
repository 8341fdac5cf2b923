/** The side panels, one at a time. */

/** @import { Review } from "./review.js" */
import { branches } from "./branches.js";
import { button, h } from "./dom.js";
import { log } from "./log.js";
import { luck } from "./luck.js";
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
    // A report has a section of its own on luck.
    ...(review.source.send && { Luck: luck(review) }),
    Branches: branches(review),
    "What if": whatIf(review),
  };
  const names = Object.keys(panels);
  const panel = h("div", { role: "tabpanel", class: "panel" });
  const show = (/** @type {string} */ name) => {
    for (const tab of buttons) {
      tab.ariaSelected = String(tab.textContent === name);
      tab.tabIndex = tab.textContent === name ? 0 : -1;
    }
    panel.ariaLabel = name;
    panel.replaceChildren(panels[name]);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const k = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const to = { ArrowLeft: k - 1, ArrowRight: (k + 1) % names.length, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    buttons.at(to)?.focus();
    buttons.at(to)?.click();
  };
  const open = (/** @type {string} */ name) => {
    show(name);
    review.redraw();
  };
  const buttons = names.map((name) => button(name, () => open(name), { role: "tab" }));
  show(names[0]);
  return h("aside", { class: "tabs" }, h("div", { role: "tablist", onkeydown }, ...buttons), panel);
}
