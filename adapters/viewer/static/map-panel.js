/** The middle of the page: the map, its tools and key, and a caption for the event at the cursor. */

/** @import { Camera } from "./camera.js" */
/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
/** @import { Point } from "./types.js" */
import { Board } from "./board.js";
import { dice } from "./dice.js";
import { dragCounters } from "./drag.js";
import { tap } from "./taps.js";
import { changes, drawing, fill, h, iconButton, quiet, select } from "./dom.js";

const NO_MAP = "These logs came with no module, so there is no map. To see one, import them again with the module.";

/** @param {Review} review @param {Camera} camera @param {Orders} orders */
export function mapPanel(review, camera, orders) {
  const board = new Board(review, camera);
  board.onpick = (spot) => review.attempt(() => tap(review, orders, spot));
  dragCounters(review, board, camera);
  if (review.config.imported && review.config.windows.length === 0)
    board.frame.append(h("p", { class: "no-map" }, NO_MAP));
  const frameAction = () => (orders.hasTheRoom || orders.card) && camera.frame(...action(review, orders));
  new ResizeObserver(frameAction).observe(board.frame);
  const [asked, carded] = [changes(), changes()];
  const caption = h("div", { class: "caption", role: "status" });
  const changed = changes();
  review.watch(() => {
    const { timeline, at, subject } = review;
    if (review.compared) return;
    const row = timeline.rowAt(at);
    board.show(timeline, at, {
      legal: orders.legal,
      acting: orders.question ? orders.question.unit : orders.card ? null : row.unit,
      pointed: orders.pointed ?? subject,
      orders: orders.drawn,
    });
    // Play goes on all over the map once a mistake is closed.
    if (carded(orders.card) && !orders.card && !orders.hasTheRoom) camera.unframe();
    if (asked(orders.question, orders.hasTheRoom, ...orders.drawn)) frameAction();
    const piece = timeline.one("piece", `unit/${row.unit}`, at);
    if (changed(row))
      fill(
        caption,
        piece && drawing(timeline.drawings[piece.svg]),
        row.dice && dice(row.dice),
        h("span", {}, row.text),
      );
  });

  const entries = review.config.key.map(({ face, name }) => h("li", {}, drawing(face), name));
  const key = h("div", { tabindex: 0 }, h("ul", {}, ...entries), quiet(review.config.credit));
  /** @type {HTMLElement} */
  const tools = h(
    "div",
    { class: "map-tools" },
    windowPicker(review, camera),
    h("details", { class: "key" }, h("summary", {}, "Key"), key),
    iconButton("further", "Zoom out (−)", () => camera.zoomBy(1 / 1.4)),
    iconButton("closer", "Zoom in (+)", () => camera.zoomBy(1.4)),
    iconButton("whole", "Show the whole map (0)", () => camera.whole()),
    iconButton("action", "Frame the open question", () => {
      camera.chosen = false;
      review.browse(false);
      frameAction();
    }),
    iconButton("widen", "Give the map more room, or less", () =>
      tools.closest(".viewer")?.classList.toggle("wide-map"),
    ),
  );
  return h(
    "section",
    { class: "map-panel", "aria-label": "Map" },
    board.element,
    h("div", { class: "map-footer" }, caption, tools),
  );
}

/** The choice of window, if the map has several. Choosing a unit goes to its window. @param {Review} review @param {Camera} camera */
function windowPicker(review, camera) {
  const { windows } = review.config;
  if (windows.length < 2) return null;
  const picker = select(
    windows.map(({ name }, k) => [String(k), name]),
    "0",
    { class: "window", "aria-label": "Map window" },
  );
  picker.addEventListener("change", () => camera.goTo(Number(picker.value)));
  camera.onwindow = () => {
    picker.value = String(camera.window);
  };
  const chosen = changes();
  review.watch(() => {
    const at = chosen(review.subject) && review.timeline.one("piece", `unit/${review.subject}`, review.at)?.at;
    const window = at ? camera.windowAt(at) : -1;
    if (window >= 0 && window !== camera.window) camera.goTo(window);
  });
  return picker;
}

/**
 * Where the open question's unit and its answers are, how wide the counters are, and where any drawn orders are.
 * @param {Review} review @param {Orders} orders @returns {[Point[], number, Point[]]}
 */
function action({ timeline, at, config }, { question, legal, drawn }) {
  const pieces = timeline.all("piece", at);
  const counter = (/** @type {string} */ id) => pieces.get(`unit/${id}`)?.at;
  const onMap = (/** @type {string} */ id) => counter(id) || Object.hasOwn(config.places, id);
  const things = [question?.unit ?? "", question?.against ?? "", ...legal].filter(onMap);
  const own = [...timeline.all("unit", at)].filter(
    ([id, unit]) => (!question || unit.side === question.side) && counter(id),
  );
  const points = things.map((id) => {
    const corners = counter(id) ? [counter(id) ?? []] : config.places[id].shape;
    return /** @type {Point} */ ([0, 1].map((k) => corners.reduce((sum, one) => sum + one[k], 0) / corners.length));
  });
  const scales = [...things, ...own.map(([id]) => id)].flatMap((id) => counter(id)?.[2] ?? []).sort((a, b) => a - b);
  return [points, 100 * (scales[scales.length >> 1] ?? 1), drawn.flatMap((order) => order.points)];
}
