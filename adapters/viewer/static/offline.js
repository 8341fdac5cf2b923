/** The page inside a report: everything that it shows is in the file. */

/** @import { AnalysisData } from "./analysis-types.js" */
/** @import { Comparison, Config, Snapshot, TimelineUpdate, Why } from "./types.js" */
import { link, readAddress } from "./address.js";
import { button, h } from "./dom.js";
import { embedded, start } from "./viewer.js";

/**
 * A branch carries only what differs from its parent. Each distinct part of a "why" is written once, in `parts`.
 * @typedef {{ snapshot: Snapshot, parent: string | null, whys: Record<number, number[]>, analysis: AnalysisData | null }} PackedBranch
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
    pictures: {},
  };
}

/** @param {string} name @param {number} n Any event of a row. @returns {Why} */
function why(name, n) {
  const { snapshot, whys, parent } = line(name);
  const row = snapshot.reel.rows.findLast((row) => row.n <= n);
  if (!row) return why(parent ?? "", n);
  return /** @type {Why} */ (Object.fromEntries(fields.map((field, k) => [field, parts[whys[row.n][k]]])));
}

/**
 * A report holds one view. If a link asks a full one for a side's, nothing is shown until the reader agrees to see all.
 * @returns {Promise<void>}
 */
async function warnOfSecrets() {
  const { as, ...rest } = readAddress();
  const { only, sides, spectator } = /** @type {Config} */ (embedded("setting"));
  if (!as || only) return;
  const report = /** @type {HTMLElement} */ (document.querySelector("main"));
  const name = sides.find((side) => side.id === as)?.name ?? (as === spectator ? "a spectator" : as);
  history.replaceState(null, "", link(rest));
  await new Promise((agreed) => {
    const show = () => {
      warning.remove();
      report.hidden = false;
      agreed(null);
    };
    const warning = h(
      "main",
      { class: "debrief" },
      h("h1", {}, "This report shows every secret"),
      h(
        "p",
        {},
        `The link asks for the view of ${name}, which it does not have. Ask the umpire for that side’s report.`,
      ),
      button("Show everything", show),
    );
    report.hidden = true;
    report.before(warning);
  });
}

addEventListener("hashchange", warnOfSecrets);
// A browser does nothing for a link to the address that it already has.
addEventListener("click", ({ target }) => {
  const clicked = /** @type {Element} */ (target).closest("a");
  if (clicked?.href === location.href) dispatchEvent(new HashChangeEvent("hashchange"));
});
await warnOfSecrets();
await start({
  snapshot: async ({ branch }) => ({ ...line(branch).snapshot, reel: wholeTimeline(branch) }),
  why: async ({ branch }, n) => why(branch, n),
  compare: async ({ branch }, other) =>
    comparisons[`${branch} ${other}`] ?? { fork: line(other).snapshot.reel.length, first: [] },
  analysis: async ({ branch }) => ({ refusal: null, under_way: null, analysis: line(branch).analysis, undone: false }),
  send: null,
});
