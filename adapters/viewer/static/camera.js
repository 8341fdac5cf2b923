/** Zoom and pan, by wheel, drag, pinch or key. */

/** @import { Point } from "./types.js" */

const NARROWEST = 450;
const DRAG_PIXELS = 6;

export class Camera {
  /** Whether the pointer moved the map while it was down, so that its click means nothing. */
  dragged = false;
  #zoom = 1;
  /** @type {Point} */ #middle = [0, 0];
  /** @type {SVGSVGElement[]} */ #layers = [];
  #page;

  /** @param {[number, number, number, number]} page */
  constructor(page) {
    this.#page = page;
    this.whole();
  }

  /**
   * @param {HTMLElement} frame
   * @param {SVGSVGElement[]} layers
   * @param {boolean} needsCtrl In a page that scrolls, the wheel zooms only with Ctrl held.
   */
  attach(frame, layers, needsCtrl) {
    this.#layers.push(...layers);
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
      else this.#look(this.#middle[0] + a[0] - b[0], this.#middle[1] + a[1] - b[1]);
      fingers.set(event.pointerId, to);
    });
    frame.addEventListener("pointerup", (event) => fingers.delete(event.pointerId));
    this.#look(...this.#middle);
  }

  get zoomed() {
    return this.#zoom > 1;
  }

  whole() {
    this.#zoom = 1;
    this.#look(0, 0);
  }

  /** @param {number} factor @param {Point} about The point that stays still. */
  zoomBy(factor, about = this.#middle) {
    const zoom = Math.max(1, Math.min(this.#zoom * factor, Math.max(2, this.#page[2] / NARROWEST)));
    const share = this.#zoom / zoom;
    this.#zoom = zoom;
    this.#look(about[0] + (this.#middle[0] - about[0]) * share, about[1] + (this.#middle[1] - about[1]) * share);
  }

  /** Move by fifths of the view. @param {number} east @param {number} south */
  pan(east, south) {
    const stride = this.#page[2] / this.#zoom / 5;
    this.#look(this.#middle[0] + east * stride, this.#middle[1] + south * stride);
  }

  /** Bring a point into view, if it is out of it. @param {number} x @param {number} y */
  follow(x, y) {
    const [width, height] = [this.#page[2] / this.#zoom, this.#page[3] / this.#zoom];
    if (Math.abs(x - this.#middle[0]) > width * 0.45 || Math.abs(y - this.#middle[1]) > height * 0.45) this.#look(x, y);
  }

  /** @param {number} x @param {number} y */
  #look(x, y) {
    const [left, top, pageWidth, pageHeight] = this.#page;
    const [width, height] = [pageWidth / this.#zoom, pageHeight / this.#zoom];
    const west = Math.max(left, Math.min(x - width / 2, left + pageWidth - width));
    const north = Math.max(top, Math.min(y - height / 2, top + pageHeight - height));
    this.#middle = [west + width / 2, north + height / 2];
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
