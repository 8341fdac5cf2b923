/** Hundreds of pieces on one canvas. As elements, they take the browser too long to style and paint at each jump. */

/** @import { Camera } from "./camera.js" */
/** @import { Point, TrackValues } from "./types.js" */
import { paintFace } from "./canvas-faces.js";
import { h } from "./dom.js";

/** @typedef {{ piece: TrackValues["piece"], face: string }} Shown */

/** How far from its middle a face is painted, where the counter itself reaches 50. */
const REACH = 80;
/** A face that is more pixels across than this is painted afresh each time. */
const LARGEST_KEPT = 200;

export class Crowd {
  element = /** @type {HTMLCanvasElement} */ (h("canvas", { class: "crowd", hidden: true, "aria-hidden": "true" }));
  /** @type {Map<string, Shown>} By id, from the bottom up. */ pieces = new Map();
  /** @type {Map<string, Map<number, HTMLCanvasElement>>} Faces as painted at this zoom, by their pixels across. */
  #painted = new Map();
  #zoom = 0;
  #waiting = 0;
  #layer;
  #camera;

  /** @param {SVGSVGElement} layer The drawing that it lies under, and follows. @param {Camera} camera */
  constructor(layer, camera) {
    this.#layer = layer;
    this.#camera = camera;
    new MutationObserver(this.#repaint).observe(layer, { attributeFilter: ["viewBox"] });
    new ResizeObserver(([{ contentRect }]) => {
      this.element.width = Math.round(contentRect.width * devicePixelRatio);
      this.element.height = Math.round(contentRect.height * devicePixelRatio);
      this.#paint();
    }).observe(this.element);
  }

  /** @param {[string, Shown][]} pieces */
  show(pieces) {
    this.pieces = new Map(pieces.sort(([, a], [, b]) => (a.piece.at?.[3] ?? 0) - (b.piece.at?.[3] ?? 0)));
    this.element.hidden = pieces.length === 0;
    if (pieces.length > 0) this.#repaint();
  }

  /** The id of the top piece at a point of the map. @param {Point} point */
  at(point) {
    const covers = (/** @type {number[]} */ at) => point.every((along, k) => Math.abs(along - at[k]) <= 50 * at[2]);
    return [...this.pieces].findLast(([, { piece }]) => piece.at && covers(piece.at))?.[0];
  }

  #repaint = () => {
    this.#waiting ||= requestAnimationFrame(() => this.#paint());
  };

  #paint() {
    cancelAnimationFrame(this.#waiting);
    this.#waiting = 0;
    const [{ width, height }, view, pen] = [this.element, this.#layer.viewBox.baseVal, this.element.getContext("2d")];
    if (!pen || !view?.width || this.element.hidden) return;
    const zoom = Math.min(width / view.width, height / view.height);
    if (zoom !== this.#zoom) this.#painted.clear();
    this.#zoom = zoom;
    const [left, top] = [view.x + (view.width - width / zoom) / 2, view.y + (view.height - height / zoom) / 2];
    pen.clearRect(0, 0, width, height);
    for (const { piece, face } of this.pieces.values()) {
      const [east, south, scale] = piece.at ?? [0, 0, 0];
      const [x, y, half] = [(east - left) * zoom, (south - top) * zoom, Math.ceil(REACH * scale * zoom)];
      if (!half || x < -half || y < -half || x > width + half || y > height + half) continue;
      if (![-1, this.#camera.window].includes(this.#camera.windowAt([east, south]))) continue;
      if (2 * half > LARGEST_KEPT) this.#paintFace(pen, face, x, y, scale * zoom);
      else pen.drawImage(this.#kept(face, half, scale * zoom), Math.round(x) - half, Math.round(y) - half);
    }
  }

  /** @param {string} face @param {number} half @param {number} scale */
  #kept(face, half, scale) {
    const sizes = this.#painted.get(face) ?? new Map();
    const canvas =
      sizes.get(half) ?? Object.assign(document.createElement("canvas"), { width: 2 * half, height: 2 * half });
    if (!sizes.has(half) && this.#paintFace(canvas.getContext("2d"), face, half, half, scale)) {
      this.#painted.set(face, sizes.set(half, canvas));
    }
    return canvas;
  }

  /** @param {CanvasRenderingContext2D} pen @param {string} face @param {number} x @param {number} y @param {number} scale */
  #paintFace(pen, face, x, y, scale) {
    pen.setTransform(scale, 0, 0, scale, x, y);
    pen.imageSmoothingQuality = "high";
    const whole = paintFace(pen, face, this.#repaint);
    pen.resetTransform();
    return whole;
  }
}
