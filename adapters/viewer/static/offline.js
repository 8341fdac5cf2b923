/** The page inside a report: everything that it shows is in the file. */

/** @import { Comparison, TurningPoints, Snapshot, TimelineUpdate, Why } from "./types.js" */
import { embedded, start } from "./viewer.js";

/**
 * A branch carries only what differs from its parent. Each distinct part of a "why" is written once, in `parts`.
 * @typedef {{ snapshot: Snapshot, parent: string | null, whys: Record<number, number[]>, turningPoints: TurningPoints | null }} PackedBranch
 * @type {{ lines: Record<string, PackedBranch>, fields: string[], parts: unknown[], comparisons: Record<string, Comparison> }}
 */
const { lines, fields, parts, comparisons } = embedded("game");

/** @param {string} name */
function line(name) {
  if (!Object.hasOwn(lines, name)) throw new Error(`This report has no line called “${name}”.`);
  return lines[name];
}

/** @param {string} name @returns {TimelineUpdate} */
function wholeTimeline(name) {
  const { snapshot, parent } = line(name);
  const own = snapshot.reel;
  if (parent === null) return own;
  const shared = wholeTimeline(parent);
  return {
    after: 0,
    length: own.length,
    changes: shared.changes.filter(([n]) => n <= own.after).concat(own.changes),
    rows: shared.rows.filter((row) => row.n < own.rows[0].n).concat(own.rows),
    drawings: { ...shared.drawings, ...own.drawings },
  };
}

/** @param {string} name @param {number} n @returns {Why} */
function why(name, n) {
  const { whys, parent } = line(name);
  if (!whys[n] && parent !== null) return why(parent, n);
  return /** @type {Why} */ (Object.fromEntries(fields.map((field, k) => [field, parts[whys[n][k]]])));
}

await start({
  snapshot: async ({ branch }) => ({ ...line(branch).snapshot, reel: wholeTimeline(branch) }),
  why: async ({ branch }, n) => why(branch, n),
  compare: async ({ branch }, other) =>
    comparisons[`${branch} ${other}`] ?? { fork: line(other).snapshot.reel.length, first: [] },
  turningPoints: ({ branch }) => line(branch).turningPoints,
  send: null,
});
