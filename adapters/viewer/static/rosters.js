/** The forces and the casualty board, as they stand at the cursor. */

/** @import { Review } from "./review.js" */
/** @import { Side, TrackValues } from "./types.js" */
import { button, changes, drawing, fill, h, quiet } from "./dom.js";

const MOST_LISTED = 150;
/** @type {Record<string, string>} */
const SIGNS = { fit: "✓", hurt: "!", down: "✚", dead: "✕" };

/** A piece from VASSAL has only the strength that is printed on it. @param {Review} review @param {TrackValues["unit"]} unit */
export const hasStrength = ({ config }, { gone, strength }) => !gone && !(config.imported && strength === 1);

/** @param {Review} review */
export function forces(review) {
  const element = h("div", { class: "roster scrolls" });
  const changed = changes();
  review.watch(() => {
    const { timeline, at } = review;
    if (!element.isConnected || !changed(timeline, at)) return;
    const units = [...timeline.all("unit", at)].sort(([, a], [, b]) => Number(a.gone) - Number(b.gone));
    const markers = [...timeline.all("marker", at).values()];
    const sides = review.config.sides.flatMap((side) => {
      const own = units.filter(([, unit]) => unit.side === side.id);
      const lines = own.slice(0, MOST_LISTED).map(([id, unit]) => {
        const piece = timeline.one("piece", `unit/${id}`, at);
        const sign = piece ? drawing(timeline.drawings[piece.svg]) : h("span", { class: "sign" }, "–");
        const strength = hasStrength(review, unit) ? String(unit.strength) : "";
        return line(review, id, sign, unit.name, [unit.where, unit.traits], strength);
      });
      return section(side, `${own.filter(([, unit]) => !unit.gone).length} in play`, lines, own.length);
    });
    const list = h("ul", { class: "markers" }, ...markers.map((text) => h("li", {}, text)));
    fill(element, ...(markers.length > 0 ? [h("h3", {}, "Markers"), list] : []), ...sides);
  });
  return element;
}

/** @param {Review} review */
export function casualties(review) {
  const element = h("div", { class: "roster scrolls" });
  const changed = changes();
  review.watch(() => {
    if (!element.isConnected || !changed(review.timeline, review.at)) return;
    const everyone = [...review.timeline.all("casualty", review.at)].reverse();
    const sides = review.config.sides.flatMap((side) => {
      const own = everyone.filter(([, man]) => man.side === side.id);
      /** @type {Map<string, number>} */
      const counts = new Map();
      for (const [, { status, men }] of own) counts.set(status, (counts.get(status) ?? 0) + Math.max(men, 1));
      const lines = own.slice(0, MOST_LISTED).map(([id, man]) => {
        const sign = h("span", { class: `sign ${man.grade}` }, SIGNS[man.grade]);
        return line(review, id, sign, man.name, [man.status, man.cause, man.where], man.men > 1 ? `×${man.men}` : "");
      });
      const summary = [...counts].map(([status, count]) => `${count} ${status.toLowerCase()}`).join(", ");
      return section(side, summary, lines, own.length);
    });
    fill(element, ...sides, everyone.length === 0 && quiet("Nobody has been hit yet."));
  });
  return element;
}

/** @param {Side} side @param {string} summary @param {HTMLElement[]} lines @param {number} count */
function section(side, summary, lines, count) {
  const heading = h("h3", {}, drawing(side.swatch, "swatch"), side.name, h("small", {}, summary));
  return count > 0 ? [heading, ...lines, count > lines.length && quiet(`And ${count - lines.length} more.`)] : [];
}

/** @param {Review} review @param {string} id @param {Element} sign @param {string} name @param {string[]} details @param {string} figure */
function line(review, id, sign, name, details, figure) {
  const element = button(sign, () => review.select(id), { class: "line", "data-key": id });
  const detail = h("small", {}, details.filter(Boolean).join(" · "));
  element.append(h("span", { class: "text" }, name, detail), h("b", {}, figure));
  return element;
}
