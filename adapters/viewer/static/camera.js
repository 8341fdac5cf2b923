/** Zoom and pan, by wheel, drag, pinch or key, and framing on the action. */

/** @import { Box, Config, Point } from "./types.js" */
import { svg } from "./dom.js";

const NARROWEST = 450;
export const DRAG_PIXELS = 6;
/** How many pixels across a counter is when the action is framed: at least, at best, and to be left as it is. */
const COUNTER_PIXELS = [32, 54, 40];
/** In a frame narrower than this they shrink with it, down to this share, so that a phone shows their surroundings. */
const [ROOMY_FRAME, SMALLEST_SHARE] = [560, 0.66];
/** The margin round a window, as a share of its size. */
const MARGIN = 0.015;
/** A window narrower than this has room left beside it, so that its counters are not huge. */
const NARROWEST_WINDOW = 900;

let cameras = 0;

/** The least and the greatest of each coordinate. @param {Point[]} points */
const bounds = (points) =>
  [Math.min, Math.max].map((end) => [0, 1].map((k) => end(...points.map((point) => point[k]))));

export class Camera {
  /** Whether the pointer moved the map while it was down, so that its click means nothing. */
  dragged = false;
  /** Whether the zoom is a person's own choice, which framing then keeps. */
  chosen = false;
  #zoom = 1;
  /** @type {Point} */ #middle = [0, 0];
  /** @type {SVGSVGElement[]} */ #layers = [];
  /** Which of the map's windows is on show. */
  window = 0;
  /** @type {() => void} */ onwindow = () => {};
  /** @type {Box} What "the whole map" is: one window, if the map has windows. */ #page;
  #windows;
  #outline = svg("path");
  #clip = svg("clipPath", { id: `window-${cameras++}` }, this.#outline);

  /** @param {Config} config */
  constructor({ page, windows }) {
    this.#windows = windows.map(({ box }) => box);
    this.#page = page;
    this.#look(0, 0);
    if (windows.length > 0) this.goTo(0);
  }

  /** Show the whole of a window. @param {number} window */
  goTo(window) {
    const [x, y, width, height] = this.#windows[window];
    const margin = Math.max(width, height) * MARGIN;
    const spare = Math.max(margin, (NARROWEST_WINDOW - width) / 2);
    this.#page = [x - spare, y - margin, width + 2 * spare, height + 2 * margin];
    this.#outline.setAttribute("d", `M${x - 2} ${y - 2}h${width + 4}v${height + 4}h${-width - 4}Z`);
    [this.window, this.#zoom, this.chosen] = [window, 1, false];
    this.#look(0, 0);
    this.onwindow();
  }

  /** The window that has a point, or -1. @param {number[]} point */
  windowAt(point) {
    return this.#windows.findIndex((box) => [0, 1].every((k) => point[k] >= box[k] && point[k] <= box[k] + box[k + 2]));
  }

  /**
   * @param {HTMLElement} frame
   * @param {SVGSVGElement[]} layers
   * @param {boolean} needsCtrl In a page that scrolls, the wheel zooms only with Ctrl held.
   */
  attach(frame, layers, needsCtrl) {
    this.#layers.push(...layers);
    if (this.#windows.length > 0) {
      // The other windows lie beside this one, and would show at its edges.
      if (!this.#clip.isConnected) document.querySelector(".definitions defs")?.append(this.#clip);
      for (const layer of layers) layer.firstElementChild?.setAttribute("clip-path", `url(#${this.#clip.id})`);
    }
    /** @type {Map<number, Point>} */
    const fingers = new Map();
    const onwheel = (/** @type {WheelEvent} */ event) => {
      if (needsCtrl && !event.ctrlKey) return;
      event.preventDefault();
      const pixels = Math.max(-120, Math.min(120, event.deltaY * (event.deltaMode ? 30 : 1)));
      this.zoomBy(1.0025 ** -pixels, pointIn(layers[0], event.clientX, event.clientY));
    };
    frame.addEventListener("wheel", onwheel, { passive: false });
    frame.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) fingers.clear();
      fingers.set(event.pointerId, [event.clientX, event.clientY]);
      this.dragged = false;
    });
    frame.addEventListener("pointermove", (event) => {
      const from = fingers.get(event.pointerId);
      /** @type {Point} */
      const to = [event.clientX, event.clientY];
      if (!from || !event.buttons || (!this.dragged && apart(from, to) < DRAG_PIXELS)) return;
      this.dragged = true;
      frame.setPointerCapture(event.pointerId);
      const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
      const [a, b] = [pointIn(layers[0], ...from), pointIn(layers[0], ...to)];
      if (other) this.zoomBy(apart(to, other) / (apart(from, other) || 1), pointIn(layers[0], ...other));
      // A pinch is about the still finger, so two fingers that move together move the map by half each.
      const share = other ? 0.5 : 1;
      this.#look(this.#middle[0] + (a[0] - b[0]) * share, this.#middle[1] + (a[1] - b[1]) * share);
      fingers.set(event.pointerId, to);
    });
    frame.addEventListener("pointerup", (event) => fingers.delete(event.pointerId));
    this.#look(...this.#middle);
  }

  get zoomed() {
    return this.#zoom > 1;
  }

  whole() {
    [this.#zoom, this.chosen] = [1, true];
    this.#look(0, 0);
  }

  /** Undo any framing, but not a person's own zoom. */
  unframe() {
    if (this.chosen) return;
    this.#zoom = 1;
    this.#look(0, 0);
  }

  /** @param {number} factor @param {Point} about The point that stays still. */
  zoomBy(factor, about = this.#middle) {
    const zoom = Math.max(1, Math.min(this.#zoom * factor, Math.max(2, this.#zoom, this.#page[2] / NARROWEST)));
    const share = this.#zoom / zoom;
    [this.#zoom, this.chosen] = [zoom, true];
    this.#look(about[0] + (this.#middle[0] - about[0]) * share, about[1] + (this.#middle[1] - about[1]) * share);
  }

  /** Move by fifths of the view. @param {number} east @param {number} south */
  pan(east, south) {
    const stride = this.#page[2] / this.#zoom / 5;
    this.#look(this.#middle[0] + east * stride, this.#middle[1] + south * stride);
  }

  /** Bring a point into view, if it is out of it. @param {number} x @param {number} y */
  follow(x, y) {
    if (this.#windows.length > 0 && this.windowAt([x, y]) !== this.window) return;
    if (!this.#shows([x, y], 0.45)) this.#look(x, y);
  }

  /**
   * Show as many of some points as readable counters allow, and the first for certain. A view that will do is kept.
   * @param {Point[]} wanted @param {number} counter How wide a counter is on the map.
   * @param {Point[]} needed These come first, and are all shown, however small that makes the counters.
   */
  frame(wanted, counter, needed) {
    const points = [...needed, ...wanted];
    if (points.length === 0) return;
    const window = this.windowAt(points[0]);
    if (window >= 0 && window !== this.window) this.goTo(window);
    const [fit, whole] = [this.#pixelsToUnit(), this.#extent(1)];
    if (!fit) return;
    const share = Math.max(SMALLEST_SHARE, Math.min((whole[0] * fit) / ROOMY_FRAME, 1));
    const [least, most, enough] = COUNTER_PIXELS.map((pixels) => Math.max(1, (pixels * share) / counter / fit));
    const readable = this.chosen || this.#zoom >= enough;
    if (readable && points.every((point) => this.#shows(point, 0.5, counter * 0.6))) return;
    const holding = (/** @type {Point[]} */ some) => {
      const [low, high] = bounds(some);
      return Math.min(...whole.map((span, k) => span / (high[k] - low[k] + counter * 2)));
    };
    const furthest = needed.length > 0 ? Math.max(1, Math.min(least, holding(needed))) : least;
    if (!this.chosen) this.#zoom = Math.max(furthest, Math.min(holding(points), most));
    // The middle of points that do not fit may be empty ground, so the farthest from the first are left out.
    const [spans, shown] = [this.#extent(this.#zoom), [points[0], ...(this.chosen ? [] : needed)]];
    const away = (/** @type {Point} */ [x, y]) => Math.hypot(x - points[0][0], y - points[0][1]);
    for (const point of [...points].sort((a, b) => away(a) - away(b))) {
      const [from, to] = bounds([...shown, point]);
      if (spans.every((span, k) => to[k] - from[k] <= span - counter * 1.99)) shown.push(point);
    }
    const [from, to] = bounds(shown);
    this.#look((from[0] + to[0]) / 2, (from[1] + to[1]) / 2);
  }

  /** The scale at which the whole map fits the frame that is on show, or 0 if none is. */
  #pixelsToUnit() {
    const layer = this.#layers.find((one) => one.clientWidth > 0);
    return layer ? Math.min(layer.clientWidth / this.#page[2], layer.clientHeight / this.#page[3]) : 0;
  }

  /** How much of the map the frame shows at a zoom, across and down. @param {number} zoom */
  #extent(zoom) {
    const [layer, fit] = [this.#layers.find((one) => one.clientWidth > 0), this.#pixelsToUnit()];
    const whole = layer && fit ? [layer.clientWidth / fit, layer.clientHeight / fit] : this.#page.slice(2);
    return whole.map((span) => span / zoom);
  }

  /** Whether a point is within a share of the view from its middle. @param {Point} point @param {number} share */
  #shows(point, share, margin = 0) {
    return this.#extent(this.#zoom).every((span, k) => Math.abs(point[k] - this.#middle[k]) + margin <= span * share);
  }

  /** @param {Point} wanted */
  #look(...wanted) {
    const [x, y] = this.#extent(this.#zoom).map((span, k) => {
      const [centre, slack] = [this.#page[k] + this.#page[k + 2] / 2, Math.max(this.#page[k + 2] - span, 0) / 2];
      return Math.max(centre - slack, Math.min(wanted[k], centre + slack));
    });
    this.#middle = [x, y];
    const [width, height] = [this.#page[2] / this.#zoom, this.#page[3] / this.#zoom];
    const [west, north] = [x - width / 2, y - height / 2];
    const box = `${west} ${north} ${width} ${height}`;
    for (const layer of this.#layers) if (layer.getAttribute("viewBox") !== box) layer.setAttribute("viewBox", box);
  }
}

/** The point of the map under a point of the screen. @param {SVGSVGElement} layer @param {number} x @param {number} y */
export function pointIn(layer, x, y) {
  const point = new DOMPoint(x, y).matrixTransform(layer.getScreenCTM()?.inverse());
  return /** @type {Point} */ ([point.x, point.y]);
}

/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
