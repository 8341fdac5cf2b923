/** The side panels, one at a time. */

/** @import { MistakeCard } from "./mistake-card.js" */
/** @import { Review } from "./review.js" */
import { analysisTab } from "./analysis-tab.js";
import { branches } from "./branches.js";
import { h } from "./dom.js";
import { log } from "./log.js";
import { luck } from "./luck.js";
import { notes } from "./notes.js";
import { casualties, forces } from "./rosters.js";
import { tabList } from "./tab-list.js";
import { seat } from "./viewpoint.js";
import { whatIf } from "./whatif.js";

/** @param {Review} review @param {MistakeCard} card */
export function tabs(review, card) {
  const ruled = !review.config.imported;
  /** @type {Record<string, HTMLElement>} */
  const panels = {
    Log: log(review),
    Forces: forces(review),
    ...(ruled && { Casualties: casualties(review) }),
    Notes: notes(review),
    // A report has a section of its own on luck.
    ...(review.source.send && { Luck: luck(review) }),
    ...(!seat && { Branches: branches(review) }),
    ...(!seat && ruled && review.source.send && { "What if": whatIf(review) }),
    ...(ruled && { Review: analysisTab(review, card) }),
  };
  const names = Object.keys(panels);
  const panel = h("div", { role: "tabpanel", class: "panel" });
  const list = tabList(names, (name) => {
    const first = !panel.firstChild;
    panel.ariaLabel = name;
    panel.replaceChildren(panels[name]);
    if (!first) review.redraw();
  });
  list.open(names[0]);
  return h("aside", { class: "tabs" }, list.element, panel);
}
