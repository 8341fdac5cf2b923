/** The map: pieces and arrows as Python drew them, and rings round whatever may be clicked. */

/** @import { DrawnOrder } from "./analysis-types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { TimelineData } from "./timeline-data.js" */
/** @import { TrackValues } from "./types.js" */
import { pointIn } from "./camera.js";
import { Crowd } from "./crowd.js";
import { button, changes, drawing, fill, h, parsed, svg } from "./dom.js";
import { legend } from "./drawn-orders.js";
import { placeAt } from "./places.js";

/** @typedef {{ legal: Set<string>, acting: string | null, pointed: string | null, orders?: DrawnOrder[] }} Marks */
/** @typedef {{ unit: string | null, casualty: string | null, place: string | null }} Spot What is under a pointer. */
/** @typedef {{ node: SVGGElement, piece: TrackValues["piece"], face: string }} Drawn */
/** @type {Marks} */
export const NO_MARKS = { legal: new Set(), acting: null, pointed: null };

const [UNIT, CASUALTY] = ["unit/", "casualty/"];
const MOST_GLIDING = 24;
const MOST_MAGNIFIED = 24;
/** More pieces than this are painted on a canvas. */
const MOST_ELEMENTS = 250;

/** What is the same for the pieces that are stacked together. @param {TrackValues["piece"]} piece */
export const stackOf = ({ stack, place }) => stack ?? place;

/** @param {TrackValues["piece"]} piece */
const layerOf = (piece) => piece.at?.[3] ?? 0;

export class Board {
  /** @type {(spot: Spot) => void} */ onpick = () => {};
  /** @type {MouseEvent | null} Where the mouse is, while it is over the map. */ #hover = null;
  #areas = svg("g");
  #arrows = svg("g", { class: "arrows" });
  /** Pieces as large as terrain, which lie under every other. */ #overlays = svg("g");
  #pieces = svg("g");
  #rings = svg("g", { class: "rings" });
  #orders = svg("g", { class: "drawn-orders" });
  #legend = h("div", { class: "order-legend" });
  #tray = h("div", { class: "tray" });
  #pointer = h("div", { class: "pointer-name", hidden: true });
  /** @type {Map<string, Drawn>} */ #drawn = new Map();
  #changed = { arrows: changes(), areas: changes(), tray: changes(), pointer: changes(), orders: changes() };
  #config;
  #layer;
  #camera;
  #crowd;

  /** @param {import("./review.js").Review} review @param {Camera} camera */
  constructor({ config, source }, camera) {
    this.#config = config;
    this.#camera = camera;
    // The ground has a layer to itself, so that the browser need not paint it again when a counter moves.
    const ground = svg("svg", { class: "ground", "aria-hidden": "true" }, svg("use", { href: "#ground" }));
    const label = { class: "pieces", role: "img", "aria-label": "The map. The Forces tab lists what is on it." };
    const parts = [this.#areas, this.#overlays, this.#pieces, this.#rings, this.#arrows, this.#orders];
    const layer = svg("svg", label, svg("g", {}, ...parts));
    this.#crowd = new Crowd(layer, camera);
    const frame = h("div", { class: "frame" }, ground, this.#crowd.element, layer, this.#legend, this.#pointer);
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
    frame.addEventListener("pointerleave", (event) => event.pointerType === "touch" || hover(null));
    // A finger cannot hover, so a tap shows what is in a stack whose top piece hides the rest.
    frame.addEventListener("click", (event) => {
      if (this.#hover && this.#hover.type !== "click") return;
      this.#hover = !camera.dragged && this.under(event).stack ? event : null;
      this.#magnify();
    });
  }

  /** @param {MouseEvent} event @returns {Spot & { title?: string, stack?: string }} */
  under({ clientX, clientY }) {
    const point = pointIn(this.#layer, clientX, clientY);
    const element = document.elementFromPoint(clientX, clientY)?.closest("[data-piece]");
    const id = element?.getAttribute("data-piece") ?? this.#crowd.at(point) ?? "";
    const piece = (this.#drawn.get(id) ?? this.#crowd.pieces.get(id))?.piece;
    const [unit, casualty] = [UNIT, CASUALTY].map((kind) => (id.startsWith(kind) ? id.slice(kind.length) : null));
    const place = piece?.place ?? placeAt(this.#config, point);
    return { unit, casualty, place, title: piece?.title, stack: piece?.stack };
  }

  /** Name the place under the mouse, and show its counters large. */
  #magnify() {
    const event = this.#hover;
    this.#pointer.hidden = !event || event.buttons > 0;
    if (!event) return;
    const { title, place, stack } = this.under(event);
    const spot = place ? this.#config.places[place] : null;
    const words = new Set([title, spot?.name, spot?.terrain].filter(Boolean));
    const here = [...this.#drawn, ...this.#crowd.pieces].filter(
      ([id, { piece }]) => stackOf(piece) === (stack ?? place) && !id.startsWith("tally/"),
    );
    if (stack) here.sort(([, a], [, b]) => layerOf(b.piece) - layerOf(a.piece));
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
    const crowded = pieces.size > MOST_ELEMENTS;
    const crowd = crowded ? [...pieces].filter(([, piece]) => piece.at) : [];
    this.#crowd.show(crowd.map(([id, piece]) => [id, { piece, face: timeline.drawings[piece.svg] }]));
    this.#showPieces(timeline, crowded ? new Map() : pieces);
    const { orders = [] } = marks;
    if (this.#changed.orders(...orders)) {
      this.#orders.innerHTML = orders.map((order) => order.svg).join("");
      fill(this.#legend, ...legend(orders));
    }
    // The last move's arrows would be taken for one of the orders.
    const arrows = orders.length > 0 ? null : timeline.one("arrows", "now", n);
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
    const gliding = changed.length <= MOST_GLIDING;
    for (const [id, piece] of changed) {
      const [drawn, face] = [this.#drawn.get(id), timeline.drawings[piece.svg]];
      const [x, y, scale] = piece.at ?? [];
      const node = drawn?.node ?? svg("g", { class: "piece", "data-piece": id });
      const parent = layerOf(piece) < 0 ? this.#overlays : this.#pieces;
      if (node.parentNode !== parent) parent.append(node);
      if (drawn?.face !== face) node.replaceChildren(parsed(face));
      node.classList.toggle("gliding", gliding);
      node.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
      if (drawn?.piece.place !== piece.place) node.setAttribute("data-place", piece.place ?? "");
      this.#drawn.set(id, { node, piece, face });
    }
    if (changed.length > 0) this.#restack();
  }

  /** Put each piece above the lower ones in its stack. One that is already right is left, and so can glide. */
  #restack() {
    /** @type {Map<string | null, SVGGElement>} */
    const tops = new Map();
    for (const { node, piece } of [...this.#drawn.values()].sort((a, b) => layerOf(a.piece) - layerOf(b.piece))) {
      const lower = tops.get(stackOf(piece));
      if (
        lower?.parentNode === node.parentNode &&
        lower.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING
      )
        lower.after(node);
      tops.set(stackOf(piece), node);
    }
  }

  /** @param {Map<string, TrackValues["piece"]>} pieces @param {Marks} marks */
  #showMarks(pieces, { legal, acting, pointed }) {
    if (this.#changed.areas(legal, pointed)) {
      const { places } = this.#config;
      const outline = (/** @type {string | null} */ id) =>
        id && Object.hasOwn(places, id) ? `M${places[id].shape.join("L")}Z` : "";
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
}
