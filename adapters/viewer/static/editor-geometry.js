/** What lies under a point of the editor's map, or along a drag. */

/** @import { Place, Preview } from "./editor-types.js" */
/** @import { Point } from "./types.js" */

/** @param {Point} a @param {Point} b */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Point} a @param {Point} b @param {number} share @returns {Point} */
const along = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

/** @param {Point[]} shape */
const edges = (shape) => shape.map((corner, k) => [corner, shape[(k + 1) % shape.length]]);

/** @param {Point[]} shape @param {Point} point */
function holds(shape, [x, y]) {
  const crosses = (/** @type {Point[]} */ [a, b]) =>
    a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]);
  return edges(shape).filter(crosses).length % 2 === 1;
}

/** @param {Preview | null} preview @param {Point} point */
export const placeAt = (preview, point) =>
  preview?.places.findLast(
    (place) => (place.neighbours || apart(place.at, point) < preview.scale) && holds(place.shape, point),
  );

/** @param {Preview | null} preview @param {Point} point */
export const unitAt = (preview, [x, y]) =>
  preview?.units.findLast(({ at, size }) => at && Math.max(Math.abs(at[0] - x), Math.abs(at[1] - y)) < size / 2);

/** The point of some outlines that is nearest to another, and how far along its edge. @param {Point[][]} shapes @param {Point} point */
function nearestEdge(shapes, point) {
  const found = shapes.flatMap(edges).map(([a, b]) => {
    const reach = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
    const share = Math.max(0, Math.min(1, reach / (apart(a, b) ** 2 || 1)));
    const at = along(a, b, share);
    return { at, share, ends: [a, b], distance: apart(at, point) };
  });
  return found.sort((a, b) => a.distance - b.distance).at(0);
}

/** A point, or the corner or edge within reach of it, so that areas meet exactly. @param {Point[][]} shapes @param {Point} point @param {number} reach */
export function snapped(shapes, point, reach) {
  const [corner] = shapes.flat().sort((a, b) => apart(a, point) - apart(b, point));
  if (corner && apart(corner, point) < reach) return corner;
  const edge = nearestEdge(shapes, point);
  return edge && edge.distance < reach ? edge.at : point;
}

/** A drag with no gaps in it, however fast it was. @param {Point[]} path */
function filled(path, step = 12) {
  return path.flatMap((point, k) => {
    const steps = k && Math.ceil(apart(path[k - 1], point) / step);
    return k ? Array.from({ length: steps }, (_, n) => along(path[k - 1], point, (n + 1) / steps)) : [point];
  });
}

/** The places that a drag passes through, in order. A cell whose corner it only clips is left out. @param {Preview} preview @param {Point[]} path */
export function placesAlong(preview, path) {
  const points = filled(path);
  const passed = points.flatMap((point, k) => {
    const place = placeAt(preview, point);
    const isEnd = k === 0 || k === points.length - 1;
    return place && (isEnd || place.neighbours || apart(place.at, point) < preview.scale * 0.46) ? [place] : [];
  });
  return passed.filter((place, k) => place !== passed[k - 1]);
}

/** The borders that a drag runs along: the places on either side, and the ends. @param {Preview} preview @param {Point[]} path */
export function bordersAlong(preview, path) {
  /** @type {Map<string, { between: [Place, Place], ends: Point[] }>} */
  const found = new Map();
  for (const point of filled(path)) {
    const here = placeAt(preview, point);
    const edge = here && nearestEdge([here.shape], point);
    // Near a corner, it is not clear which border is meant.
    if (!here || !edge || (path.length > 1 && (Math.abs(edge.share - 0.5) > 0.2 || edge.distance > 35))) continue;
    const [[ax, ay], [bx, by]] = edge.ends;
    const beside = [4, -4].map((step) => step / Math.hypot(bx - ax, by - ay));
    const there = beside
      .map((step) => placeAt(preview, [edge.at[0] + (by - ay) * step, edge.at[1] + (ax - bx) * step]))
      .find((place) => place && place !== here);
    if (there) found.set([here.id, there.id].sort().join(), { between: [here, there], ends: edge.ends });
  }
  return [...found.values()];
}
