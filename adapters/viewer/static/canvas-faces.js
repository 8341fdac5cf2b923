/** Paints a counter's face on a canvas. It knows only the few SVG shapes that Python draws faces with. */

import { parsed } from "./dom.js";

/** @type {Map<string, HTMLImageElement>} */
const pictures = new Map();

/**
 * Returns false if a picture has yet to load. `loaded` is then called once it has.
 * @param {CanvasRenderingContext2D} pen @param {string} face @param {() => void} loaded
 */
export function paintFace(pen, face, loaded) {
  let whole = true;
  /** @param {SVGGraphicsElement} shape @param {Record<string, string>} inherited */
  const paint = (shape, inherited) => {
    const given = {
      ...inherited,
      ...Object.fromEntries([...shape.attributes].map(({ name, value }) => [name, value])),
    };
    pen.save();
    const matrix = shape.transform?.baseVal.consolidate()?.matrix;
    if (matrix) pen.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
    if (shape.localName === "use") whole = paintPicture(pen, given.href.slice(1), loaded) && whole;
    else if (shape.localName !== "g") paintShape(pen, shape, given);
    else for (const part of shape.children) paint(/** @type {SVGGraphicsElement} */ (part), given);
    pen.restore();
  };
  paint(parsed(face), { fill: "#000", stroke: "none" });
  return whole;
}

/** @param {CanvasRenderingContext2D} pen @param {string} id @param {() => void} loaded */
function paintPicture(pen, id, loaded) {
  const defined = document.getElementById(id);
  if (!defined) return true;
  const image = pictures.get(id) ?? Object.assign(new Image(), { src: defined.getAttribute("href") });
  pictures.set(id, image);
  if (!image.complete) image.addEventListener("load", loaded, { once: true });
  const fit = Number(defined.getAttribute("width")) / Math.max(image.naturalWidth, image.naturalHeight);
  const [width, height] = [image.naturalWidth * fit, image.naturalHeight * fit];
  if (width) pen.drawImage(image, -width / 2, -height / 2, width, height);
  return image.complete;
}

/** @param {CanvasRenderingContext2D} pen @param {Element} shape @param {Record<string, string>} given */
function paintShape(pen, shape, given) {
  const number = (/** @type {string} */ name, usual = 0) => Number(given[name] ?? usual);
  const path = new Path2D(given.d);
  if (shape.localName === "rect")
    path.roundRect(number("x"), number("y"), number("width"), number("height"), number("rx"));
  if (shape.localName === "circle") path.arc(number("cx"), number("cy"), number("r"), 0, 2 * Math.PI);
  if (given.fill !== "none") {
    Object.assign(pen, { fillStyle: given.fill, globalAlpha: number("fill-opacity", 1), textAlign: "center" });
    if (shape.localName === "text") {
      pen.font = `${given["font-weight"] ?? ""} ${number("font-size")}px Arial, Helvetica, sans-serif`;
      pen.fillText(shape.textContent ?? "", number("x"), number("y"));
    } else pen.fill(path);
  }
  if (given.stroke === "none") return;
  const ends = { lineCap: given["stroke-linecap"] ?? "butt", lineJoin: given["stroke-linejoin"] ?? "miter" };
  Object.assign(pen, { strokeStyle: given.stroke, lineWidth: number("stroke-width", 1), globalAlpha: 1, ...ends });
  pen.setLineDash(given["stroke-dasharray"]?.split(" ").map(Number) ?? []);
  pen.stroke(path);
}
