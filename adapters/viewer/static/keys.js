/** The keyboard. */

/** @import { Camera } from "./camera.js" */
/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
/** @import { Player } from "./timeline.js" */
import { dialog } from "./dialog.js";
import { h } from "./dom.js";

const HELP = [
  ["← →", "Back or on an event"],
  ["Shift ← →", "Back or on a step"],
  ["[ ]", "Back or on a turn (or Page Up and Page Down)"],
  ["Home End", "The start, or the latest move"],
  ["Space", "Play or pause"],
  ["+ − 0", "Zoom in, zoom out, show the whole map"],
  ["W A S D", "Pan the map"],
  ["Esc", "Close a story or a comparison, or unsay a word of an order"],
  ["Tab Enter", "Reach and press any button, unit or event"],
];

/** @param {Review} review */
export function showKeys(review) {
  const keys = (/** @type {string} */ names) => names.split(" ").map((name) => h("kbd", {}, name));
  const rows = HELP.map(([names, effect]) => h("tr", {}, h("th", {}, ...keys(names)), h("td", {}, effect)));
  dialog(review, "Keys", null, async () => true, h("table", {}, ...rows));
}

/** @param {HTMLElement} root @param {{ review: Review, player: Player, camera: Camera, orders: Orders }} parts */
export function bindKeys(root, { review, player, camera, orders }) {
  const dismiss = () => {
    if (review.compared) review.go({ compare: undefined });
    else if (review.subject) review.select(null);
    else orders.back();
  };
  /** @type {Record<string, (shift: boolean) => unknown>} */
  const actions = {
    ArrowLeft: (shift) => review.stride(shift ? "step" : "event", -1),
    ArrowRight: (shift) => review.stride(shift ? "step" : "event", 1),
    "[": () => review.stride("turn", -1),
    "]": () => review.stride("turn", 1),
    PageUp: () => review.stride("turn", -1),
    PageDown: () => review.stride("turn", 1),
    Home: () => review.seek(1),
    End: () => review.seek(review.timeline.length),
    " ": () => player.toggle(),
    "+": () => camera.zoomBy(1.4),
    "=": () => camera.zoomBy(1.4),
    "-": () => camera.zoomBy(1 / 1.4),
    0: () => camera.whole(),
    w: () => camera.pan(0, -1),
    a: () => camera.pan(-1, 0),
    s: () => camera.pan(0, 1),
    d: () => camera.pan(1, 0),
    Escape: dismiss,
    "?": () => showKeys(review),
  };
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const scrolls = [" ", "Home", "End", "PageUp", "PageDown"].includes(event.key);
    const taken =
      event.defaultPrevented ||
      event.metaKey ||
      event.ctrlKey !== event.altKey || // both together are AltGr, which many keyboards need for [ and ]
      root.querySelector("dialog") ||
      (event.key !== "Escape" && target.closest("input, textarea, select")) ||
      (event.key === " " && target.closest("button, summary")) ||
      (scrolls && !review.source.send && !root.contains(target));
    if (taken || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event.shiftKey);
  });
}
