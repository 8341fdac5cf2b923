/** The map: pieces and arrows as Python drew them, and rings round whatever may be clicked. */

/** @import { Camera } from "./camera.js" */
/** @import { TimelineData } from "./timeline-data.js" */
/** @import { Point, TrackValues } from "./types.js" */
import { pointIn } from "./camera.js";
import { button, changes, drawing, fill, h, parsed, svg } from "./dom.js";

/** @typedef {{ legal: Set<string>, acting: string | null, pointed: string | null }} Marks */
/** @typedef {{ unit: string | null, casualty: string | null, place: string | null }} Spot What is under a pointer. */
/** @type {Marks} */
export const NO_MARKS = { legal: new Set(), acting: null, pointed: null };

const [UNIT, CASUALTY] = ["unit/", "casualty/"];
const MOST_GLIDING = 24;
const MOST_MAGNIFIED = 24;

export class Board {
  /** @type {(spot: Spot) => void} */ onpick = () => {};
  /** @type {MouseEvent | null} Where the mouse is, while it is over the map. */ #hover = null;
  #areas = svg("g");
  #arrows = svg("g", { class: "arrows" });
  #pieces = svg("g");
  #rings = svg("g", { class: "rings" });
  #tray = h("div", { class: "tray" });
  #pointer = h("div", { class: "pointer-name", hidden: true });
  /** @type {Map<string, { node: SVGGElement, piece: TrackValues["piece"], face: string }>} */ #drawn = new Map();
  #changed = { arrows: changes(), areas: changes(), tray: changes(), pointer: changes() };
  #places;
  #layer;
  #camera;

  /** @param {import("./review.js").Review} review @param {Camera} camera */
  constructor({ config, source }, camera) {
    this.#places = config.places;
    this.#camera = camera;
    // The ground has a layer to itself, so that the browser need not paint it again when a counter moves.
    const ground = svg("svg", { class: "ground", "aria-hidden": "true" }, svg("use", { href: "#ground" }));
    const label = { class: "pieces", role: "img", "aria-label": "The map. The Forces tab lists what is on it." };
    const layer = svg("svg", label, this.#areas, this.#pieces, this.#rings, this.#arrows);
    const frame = h("div", { class: "frame" }, ground, layer, this.#pointer);
    this.element = h("div", { class: "board" }, this.#tray, frame);
    camera.attach(frame, [layer, ground], !source.send);

    this.frame = frame;
    this.#layer = layer;

    frame.addEventListener("click", (event) => camera.dragged || this.onpick(this.under(event)));
    const hover = (/** @type {PointerEvent | null} */ event) => {
      this.#hover = event?.pointerType === "touch" ? null : event;
      this.#magnify();
    };
    frame.addEventListener("pointermove", hover);
    frame.addEventListener("pointerleave", () => hover(null));
  }

  /** @param {MouseEvent} event @returns {Spot & { title?: string }} */
  under({ clientX, clientY }) {
    const id = document.elementFromPoint(clientX, clientY)?.closest("[data-piece]")?.getAttribute("data-piece") ?? "";
    const piece = this.#drawn.get(id)?.piece;
    const [unit, casualty] = [UNIT, CASUALTY].map((kind) => (id.startsWith(kind) ? id.slice(kind.length) : null));
    const place = piece?.place ?? this.#placeAt(pointIn(this.#layer, clientX, clientY));
    return { unit, casualty, place, title: piece?.title };
  }

  /** Name the place under the mouse, and show its counters large. */
  #magnify() {
    const event = this.#hover;
    this.#pointer.hidden = !event || event.buttons > 0;
    if (!event) return;
    const { title, place } = this.under(event);
    const spot = place ? this.#places[place] : null;
    const words = new Set([title, spot?.name, spot?.terrain].filter(Boolean));
    const here = [...this.#drawn].filter(([id, { piece }]) => piece.place === place && !id.startsWith("tally/"));
    const faces = here.slice(0, MOST_MAGNIFIED).map(([, { face }]) => face);
    if (this.#changed.pointer(place, title, ...faces)) {
      fill(this.#pointer, [...words].join(" · "), h("div", {}, ...faces.map((face) => drawing(face))));
    }
    const { top, height } = this.frame.getBoundingClientRect();
    this.#pointer.classList.toggle("low", event.clientY < top + height / 3);
    this.#pointer.hidden ||= !words.size;
  }

  /** @param {TimelineData} timeline @param {number} n @param {Marks} marks */
  show(timeline, n, marks) {
    const pieces = timeline.all("piece", n);
    this.#showPieces(timeline, pieces);
    const arrows = timeline.one("arrows", "now", n);
    if (this.#changed.arrows(arrows)) {
      this.#arrows.innerHTML = (arrows ?? []).map((number) => timeline.drawings[number]).join("");
      const box = this.#camera.zoomed && marks.legal.size === 0 && this.#arrows.querySelector("g")?.getBBox();
      if (box) this.#camera.follow(box.x + box.width / 2, box.y + box.height / 2);
    }
    this.#showMarks(pieces, marks);
    this.#magnify();
    const side = (/** @type {string} */ id) => timeline.one("unit", id.slice(UNIT.length), n)?.side ?? "";
    const waiting = [...pieces].filter(([, piece]) => !piece.at).sort(([a], [b]) => side(a).localeCompare(side(b)));
    if (this.#changed.tray(marks.legal, ...waiting.map(([, piece]) => piece))) {
      const counters = waiting.map(([id, { svg: face, title }]) =>
        button(
          drawing(timeline.drawings[face]),
          () => this.onpick({ unit: id.slice(UNIT.length), casualty: null, place: null }),
          {
            title,
            "data-key": id,
            class: marks.legal.has(id.slice(UNIT.length)) && "legal",
          },
        ),
      );
      fill(this.#tray, waiting.length > 0 && h("span", {}, "Off the map"), ...counters);
    }
  }

  /** @param {TimelineData} timeline @param {Map<string, TrackValues["piece"]>} pieces */
  #showPieces(timeline, pieces) {
    for (const [id, { node }] of this.#drawn) {
      if (pieces.get(id)?.at) continue;
      node.remove();
      this.#drawn.delete(id);
    }
    const changed = [...pieces].filter(([id, piece]) => piece.at && this.#drawn.get(id)?.piece !== piece);
    // A move is easier to follow if the counter glides. A whole board of them gliding is only slow.
    this.#pieces.classList.toggle("gliding", changed.length <= MOST_GLIDING);
    for (const [id, piece] of changed) {
      const [drawn, face] = [this.#drawn.get(id), timeline.drawings[piece.svg]];
      const [x, y, scale] = piece.at ?? [];
      const node = drawn?.node ?? this.#pieces.appendChild(svg("g", { class: "piece", "data-piece": id }));
      if (drawn?.face !== face) node.replaceChildren(parsed(face));
      node.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
      node.dataset.place = piece.place ?? "";
      this.#drawn.set(id, { node, piece, face });
    }
    if (changed.length > 0) this.#restack();
  }

  /** Put each piece above the lower ones in its place. One that is already right is left, and so can glide. */
  #restack() {
    /** @type {Map<string | null, SVGGElement>} */
    const tops = new Map();
    const layer = (/** @type {TrackValues["piece"]} */ piece) => piece.at?.[3] ?? 0;
    for (const { node, piece } of [...this.#drawn.values()].sort((a, b) => layer(a.piece) - layer(b.piece))) {
      const lower = tops.get(piece.place);
      if (lower && lower.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING) lower.after(node);
      tops.set(piece.place, node);
    }
  }

  /** @param {Map<string, TrackValues["piece"]>} pieces @param {Marks} marks */
  #showMarks(pieces, { legal, acting, pointed }) {
    if (this.#changed.areas(legal, pointed)) {
      const outline = (/** @type {string | null} */ id) =>
        id && Object.hasOwn(this.#places, id) ? `M${this.#places[id].shape.join("L")}Z` : "";
      fill(
        this.#areas,
        svg("path", { class: "legal-places", d: [...legal].map(outline).join("") }),
        svg("path", { class: "pointed-place", d: outline(pointed) }),
      );
    }
    const ring = (/** @type {string | null} */ unit, /** @type {string} */ kind) => {
      const at = pieces.get(UNIT + unit)?.at;
      const transform = at && `translate(${at[0]} ${at[1]}) scale(${at[2]})`;
      const box = { x: -59, y: -59, width: 118, height: 118, rx: 12 };
      return at && svg("g", { class: kind, "data-unit": unit, transform }, svg("rect", box), svg("rect", box));
    };
    fill(
      this.#rings,
      ...[...legal].map((unit) => ring(unit, "legal")),
      ring(acting, "acting"),
      ring(pointed, "pointed"),
    );
  }

  /** The topmost place that holds a point. @param {Point} point */
  #placeAt([x, y]) {
    const holds = (/** @type {Point[]} */ shape) =>
      shape.reduce((inside, [ax, ay], k) => {
        const [bx, by] = shape[(k + 1) % shape.length];
        return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay) ? !inside : inside;
      }, false);
    return Object.keys(this.#places).findLast((id) => holds(this.#places[id].shape)) ?? null;
  }
}
