/** The keyboard. */

/** @import { Camera } from "./camera.js" */
/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
/** @import { Player } from "./timeline.js" */
import { dialog } from "./dialog.js";
import { h } from "./dom.js";

const TEXT_FIELDS = "input:not([type=checkbox], [type=radio]), textarea";
const PRESSABLE = "button, summary, input[type=checkbox], input[type=radio]";

const HELP = [
  ["1 2 3 Enter", "Answer the open question, wherever the focus is: type the faces, or a name"],
  ["← →", "Back or on an event"],
  ["Shift ← →", "Back or on a step"],
  ["[ ]", "Back or on a turn (or Page Up and Page Down)"],
  ["Home End", "The start, or the latest move"],
  ["Space", "Play or pause, unless a question is open"],
  ["+ − 0", "Zoom in, zoom out, show the whole map"],
  ["W A S D", "Pan the map. While a question is open, first Tab to the map’s buttons"],
  ["Esc", "Close a story, a mistake or a comparison, or unsay a word of an order"],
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
    else if (orders.back()) return;
    else if (orders.card) orders.present(null);
    else review.browse(false);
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
    " ": () => orders.question || player.toggle(),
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
    const { line } = orders;
    // An empty answer has no use for the keys that move about.
    const editing = target === line ? line.value !== "" : target.closest(TEXT_FIELDS);
    const elsewhere =
      event.defaultPrevented ||
      event.metaKey ||
      event.ctrlKey !== event.altKey || // both together are AltGr, which many keyboards need for [ and ]
      root.querySelector("dialog");
    if (elsewhere || ((target === line || !editing) && answerKey(event, target, orders))) return;
    const taken =
      (event.key !== "Escape" && (editing || target.closest("select"))) ||
      (target === line && event.key === "-") ||
      (event.key === " " && target.closest(PRESSABLE)) ||
      (scrolls && !review.source.send && !root.contains(target));
    if (taken || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event.shiftKey);
  });
}

/**
 * Give a key to the open question, if it is part of an answer. Returns whether it was.
 * @param {KeyboardEvent} event @param {Element} target @param {Orders} orders
 */
function answerKey(event, target, orders) {
  const { line, question } = orders;
  if (!line || !question) return false;
  const { key } = event;
  const begun = line.value !== "";
  // A list and the map's buttons have their own use for letters, but not for a die's face.
  const spells =
    (question.dice && /^\d$/.test(key)) || (/^[\p{L}\d]$/u.test(key) && !target.closest("select, .map-tools"));
  const goesOn = begun && (["Backspace", ","].includes(key) || (key === " " && !target.closest(PRESSABLE)));
  const sends = key === "Enter" && (begun || target === line);
  if (!spells && !goesOn && !sends) return false;
  if (sends || !orders.ready(true)) event.preventDefault();
  else line.focus({ preventScroll: true });
  if (sends && !event.repeat) orders.send();
  return true;
}
