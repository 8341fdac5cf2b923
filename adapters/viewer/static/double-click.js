/** The second half of a double click or tap must not land on whatever the first half has brought up. */

import { h } from "./dom.js";

const DOUBLE_CLICK_MILLISECONDS = 500;

/** @type {MouseEvent | null} */
let lastClick = null;
addEventListener(
  "click",
  (event) => {
    // A click that a key makes has no detail, and no place on the screen.
    lastClick = event.detail > 0 ? event : null;
  },
  { capture: true },
);

/** Cover the spot that has just been clicked, for as long as another click there would be a double. */
export function absorbSecondClick() {
  const left = lastClick ? lastClick.timeStamp + DOUBLE_CLICK_MILLISECONDS - performance.now() : 0;
  if (!lastClick || left <= 0) return;
  const cover = h("div", { class: "click-cover", onmousedown: (event) => event.preventDefault() });
  Object.assign(cover.style, { left: `${lastClick.clientX}px`, top: `${lastClick.clientY}px` });
  document.body.append(cover);
  setTimeout(() => cover.remove(), left);
}

/** Nothing can cover a modal dialog, so its buttons ignore a click that began before it opened. @param {Element} dialog */
export function ignoreDoubleClicks(dialog) {
  let clicks = 0;
  const count = (/** @type {Event} */ event) => {
    if (event instanceof MouseEvent && event.detail > ++clicks) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  dialog.addEventListener("click", count, { capture: true });
}
