/** A row of tabs, which the arrow keys move along. */

import { button, h } from "./dom.js";

/** @param {string[]} names @param {(name: string) => void} opened */
export function tabList(names, opened) {
  const open = (/** @type {string} */ name) => {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab.textContent === name);
      tab.tabIndex = tab.textContent === name ? 0 : -1;
    }
    opened(name);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const k = tabs.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const to = { ArrowLeft: k - 1, ArrowRight: (k + 1) % names.length, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    tabs.at(to)?.focus();
    tabs.at(to)?.click();
  };
  const tabs = names.map((name) => button(name, () => open(name), { role: "tab" }));
  return { element: h("div", { role: "tablist", onkeydown }, ...tabs), open };
}
