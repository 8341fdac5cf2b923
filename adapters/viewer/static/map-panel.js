/** The middle of the page: the map, its tools and key, and a caption for the event at the cursor. */

/** @import { Camera } from "./camera.js" */
/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
import { Board } from "./board.js";
import { dice } from "./dice.js";
import { changes, drawing, fill, h, iconButton, quiet } from "./dom.js";

/** @param {Review} review @param {Camera} camera @param {Orders} orders */
export function mapPanel(review, camera, orders) {
  const board = new Board(review, camera);
  board.onpick = (unit, place) => orders.pick(unit, place) || review.select(unit);
  const caption = h("div", { class: "caption", role: "status" });
  const changed = changes();
  review.watch(() => {
    const { timeline, at, subject } = review;
    if (review.compared) return;
    const row = timeline.rowAt(at);
    board.show(timeline, at, {
      legal: orders.legal,
      acting: orders.question ? orders.question.unit : row.unit,
      pointed: orders.pointed ?? subject,
    });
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
  const key = h("div", {}, h("ul", {}, ...entries), quiet(review.config.credit));
  /** @type {HTMLElement} */
  const tools = h(
    "div",
    { class: "map-tools" },
    h("details", { class: "key" }, h("summary", {}, "Key"), key),
    iconButton("further", "Zoom out (−)", () => camera.zoomBy(1 / 1.4)),
    iconButton("closer", "Zoom in (+)", () => camera.zoomBy(1.4)),
    iconButton("whole", "Show the whole map (0)", () => camera.whole()),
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
