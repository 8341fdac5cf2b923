/** The editor's map: Python's drawing under a camera, which passes taps, drags and keys to the open panel. */

/** @import { Box, Panel, Preview } from "./editor-types.js" */
/** @import { Point } from "./types.js" */
import { Camera, DRAG_PIXELS, pointIn } from "./camera.js";
import { changes, fill, h, iconButton, svg } from "./dom.js";
import { placeAt, unitAt } from "./editor-geometry.js";

/** How wide a picture is to the camera. It stays still while a grid is fitted to it. */
const PICTURE_WIDTH = 4000;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS = "Map. Arrow keys move the pointer, finely with Shift. Enter taps. Plus and minus zoom.";

/** Of a game's configuration, a camera reads only these. @param {Box} page */
const cameraOn = (page) => new Camera(/** @type {any} */ ({ page, windows: [] }));

export class MapView {
  /** @type {Panel | null} */ panel = null;
  #camera = cameraOn([0, 0, 1, 1]);
  /** @type {Preview | null} */ #preview = null;
  /** @type {Point | null} Where the keyboard points. */ #pointer = null;
  /** @type {Map<string, Element>} */ #images = new Map();
  #newPage = changes();
  #ground = svg("g", { class: "ground" });
  #units = svg("g", { class: "units" });
  #marks = svg("g", { class: "marks" });
  #cross = svg("path", { class: "cross" });
  #drawing = svg("g", {}, this.#ground, this.#units, this.#marks, this.#cross);
  /** @type {Point | null} The point that `#where` speaks of. */
  #named = null;
  #where = h("p", { class: "where", role: "status" });
  #surface = h("div", { class: "surface", tabindex: 0, role: "application", "aria-label": KEYS });
  element = h(
    "section",
    { class: "map", "aria-label": "The map" },
    this.#surface,
    this.#where,
    h(
      "div",
      { class: "zoom" },
      iconButton("closer", "Zoom in", () => this.#camera.zoomBy(1.5)),
      iconButton("further", "Zoom out", () => this.#camera.zoomBy(1 / 1.5)),
      iconButton("whole", "Show the whole map", () => this.#camera.whole()),
    ),
  );

  constructor() {
    this.#surface.addEventListener("pointerdown", (event) => this.#press(event));
    this.#surface.addEventListener("pointermove", (event) => this.#preview && this.#name(this.#pointOf(event)));
    this.#surface.addEventListener("keydown", (event) => this.#key(event));
    this.#surface.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {Preview} preview @param {Map<string, string>} pictures */
  show(preview, pictures) {
    if (preview === this.#preview) return;
    this.#preview = preview;
    if (this.#named) this.#name(this.#named);
    const { page, transform } = framing(preview);
    this.#drawing.setAttribute("transform", transform);
    if (this.#newPage(page.join())) {
      const layer = svg("svg", { "aria-hidden": "true" }, this.#drawing);
      const frame = h("div", {}, layer);
      fill(this.#surface, frame);
      [this.#camera, this.#pointer] = [cameraOn(page), null];
      this.#camera.attach(frame, [layer], false);
    }
    this.#ground.innerHTML = preview.svg;
    this.#fillPictures(pictures);
    const counters = preview.units.map((unit) =>
      Object.assign(svg("g", { "data-unit": unit.id, class: unit.turn > 0 && "later" }), { innerHTML: unit.svg }),
    );
    fill(this.#units, ...counters);
  }

  /** Draw a panel's marks over the map, in place of the last. @param {(SVGElement | false | undefined)[]} marks */
  mark(...marks) {
    fill(this.#marks, ...marks);
  }

  /** Show the picture alone, or all that is on it too. @param {boolean} bare */
  bare(bare) {
    this.element.classList.toggle("bare", bare);
  }

  /** How much of the drawing some pixels of the screen cover. @param {number} pixels */
  span(pixels) {
    return pixels / (this.#drawing.getScreenCTM()?.a || 1);
  }

  /** A dot of a fixed size on the screen. @param {Point} at */
  dot([x, y]) {
    return svg("path", { class: "dot", d: `M${x} ${y}h0.01` });
  }

  /** A picture's element is kept from drawing to drawing, since a scan takes long to decode. @param {Map<string, string>} pictures */
  #fillPictures(pictures) {
    const kept = this.#images;
    this.#images = new Map();
    for (const empty of this.#ground.querySelectorAll("image")) {
      const id = empty.getAttribute("href")?.slice("data:,".length) ?? "";
      const image = kept.get(id) ?? svg("image", { href: pictures.get(id) });
      for (const { name, value } of empty.attributes) if (name !== "href") image.setAttribute(name, value);
      empty.replaceWith(image);
      this.#images.set(id, image);
    }
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    return pointIn(/** @type {any} */ (this.#drawing), clientX, clientY);
  }

  /** A second finger, or another button, always moves the map. @param {PointerEvent} down */
  #press(down) {
    const panel = this.panel;
    if (!(panel && this.#preview && down.isPrimary) || down.button !== 0) return;
    const [path, press] = [[this.#pointOf(down)], new AbortController()];
    const [grabbed, listening] = [panel.grabs?.(path[0]), { signal: press.signal, capture: true }];
    let moved = false;
    const move = (/** @type {PointerEvent} */ event) => {
      moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= DRAG_PIXELS;
      if (!grabbed) return;
      event.stopPropagation();
      path.push(this.#pointOf(event));
      if (moved) panel.drag?.(path);
    };
    const lift = () => {
      press.abort();
      if (!moved) panel.tap?.(path[0]);
      else if (grabbed) panel.drop?.(path);
    };
    const giveUp = () => {
      press.abort();
      if (grabbed && moved) panel.drag?.([]);
    };
    addEventListener("pointermove", move, listening);
    addEventListener("pointerup", lift, listening);
    for (const type of ["pointercancel", "pointerdown"]) addEventListener(type, giveUp, listening);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!this.#preview || event.ctrlKey || event.metaKey || event.altKey) return;
    const [west, north, width, height] = this.#preview.page;
    const [x, y] = this.#pointer ?? this.#preview.places[0]?.at ?? [west + width / 2, north + height / 2];
    const [arrow, step] = [ARROWS[event.key], event.shiftKey ? this.span(2) : 50];
    if (arrow) this.#point([x + arrow[0] * step, y + arrow[1] * step]);
    else if (event.key === "Enter" || event.key === " ") this.panel?.tap?.(this.#point([x, y]));
    else if (event.key === "Escape") this.panel?.cancel?.();
    else if (["+", "=", "-"].includes(event.key)) this.#camera.zoomBy(event.key === "-" ? 1 / 1.5 : 1.5);
    else return;
    event.preventDefault();
  }

  /** @param {Point} point */
  #point(point) {
    const [[x, y], arm] = [point, this.span(14)];
    this.#pointer = point;
    this.#cross.setAttribute("d", `M${x - arm} ${y}h${2 * arm}M${x} ${y - arm}v${2 * arm}`);
    const seen = new DOMPoint(x, y).matrixTransform(this.#drawing.transform.baseVal.consolidate()?.matrix);
    this.#camera.follow(seen.x, seen.y);
    this.#name(point);
    return point;
  }

  /** @param {Point} point */
  #name(point) {
    this.#named = point;
    const place = placeAt(this.#preview, point);
    const terrain = this.#preview?.terrains.find(({ id }) => id === place?.terrain);
    const said = [place?.name, terrain?.name, unitAt(this.#preview, point)?.name].filter(Boolean).join(" · ");
    if (said !== this.#where.textContent) fill(this.#where, said);
  }
}

/** What the camera looks at, and how the drawing lies in it. @param {Preview} preview @returns {{ page: Box, transform: string }} */
function framing({ picture, page }) {
  if (!picture) return { page, transform: "scale(1)" };
  const [x, y, width, height] = picture.box;
  const [high, margin] = [(PICTURE_WIDTH * picture.pixels[1]) / picture.pixels[0], PICTURE_WIDTH / 40];
  return {
    page: [-margin, -margin, PICTURE_WIDTH + 2 * margin, high + 2 * margin],
    transform: `scale(${PICTURE_WIDTH / width} ${high / height}) translate(${-x} ${-y})`,
  };
}

/** @param {Point[]} shape @param {string} kind */
export const outline = (shape, kind = "chosen") => svg("polygon", { class: kind, points: shape.join(" ") });

/** @param {Point[]} points */
export const line = (points) => svg("polyline", { class: "way", points: points.join(" ") });
