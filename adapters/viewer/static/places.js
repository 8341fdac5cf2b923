/** A map's places: unpacking them, and finding the one at a point. */

/** @import { Config, Place, Point } from "./types.js" */

/** Add the places that came as tilings to the others. @param {Config} config */
export function withPlaces(config) {
  for (const { shape, places } of config.tilings) {
    for (const [id, name, east, south] of places) {
      config.places[id] = { name, terrain: "", shape: shape.map(([x, y]) => [x + east, y + south]) };
    }
  }
  return config;
}

/** The place at a point. Of several it is the topmost, or on a map of windows the smallest. @param {Config} config @param {Point} point */
export function placeAt({ places, windows }, point) {
  const holding = Object.keys(places).filter((id) => holds(places[id], point));
  if (windows.length > 0) holding.sort((a, b) => area(places[b]) - area(places[a]));
  return holding.at(-1) ?? null;
}

/** @param {Place} place @param {Point} point */
const holds = ({ shape }, [x, y]) =>
  shape.reduce((inside, [ax, ay], k) => {
    const [bx, by] = shape[(k + 1) % shape.length];
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay) ? !inside : inside;
  }, false);

/** @param {Place} place */
const area = ({ shape }) =>
  Math.abs(
    shape.reduce((sum, [ax, ay], k) => {
      const [bx, by] = shape[(k + 1) % shape.length];
      return sum + (ax * by - bx * ay) / 2;
    }, 0),
  );
