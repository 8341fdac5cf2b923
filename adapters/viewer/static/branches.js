/** The tree of branches: each line a track, leaving its parent at the event where it forked. */

/** @import { Review } from "./review.js" */
/** @import { Branch } from "./types.js" */
import { authorField, dialog } from "./dialog.js";
import { button, changes, field, fill, h, quiet, svg } from "./dom.js";
import { chooseReading } from "./readings.js";
import { canTryValues, tryValue } from "./rule-values.js";
import { canRule } from "./rulings.js";

const [WIDTH, LANE, MARGIN] = [320, 34, 12];

/** @param {Review} review */
export function branches(review) {
  const element = h("div", { class: "branches scrolls" });
  const here = svg("circle", { class: "here", r: 6 });
  const changed = changes();
  let everything = false;

  const draw = () => {
    if (!element.isConnected) return;
    const all = review.snapshot.branches;
    const shown = nested(all.filter((line) => everything || !line.undone || line.name === review.view.branch));
    const longest = Math.max(...shown.map((line) => line.length), 2);
    const x = (/** @type {number} */ n) => MARGIN + ((n - 1) / (longest - 1)) * (WIDTH - 2 * MARGIN);
    const y = (/** @type {string | null} */ name) => LANE * (shown.findIndex((line) => line.name === name) + 0.8);
    let holder = shown.find((line) => line.name === review.view.branch);
    while (holder?.parent && review.at <= holder.at) holder = shown.find((line) => line.name === holder?.parent);
    here.setAttribute("transform", `translate(${x(review.at)} ${y(holder?.name ?? null)})`);
    if (!changed(review.snapshot, everything, review.compared)) return;

    const tracks = shown.map((line) => {
      const [from, lane] = [x(line.at || 1), y(line.name)];
      const fork = line.parent ? `M${from} ${y(line.parent)}V${lane - 8}q0 8 8 8` : `M${from} ${lane}`;
      const [end, late] = [Math.max(x(line.length), from + 10), from > WIDTH * 0.6];
      return svg(
        "g",
        { class: line.name === review.view.branch ? "track current" : "track", onclick: () => open(review, line) },
        svg("path", { d: `${fork}H${end}` }),
        svg("circle", { cx: end, cy: lane, r: 3.5 }),
        svg("text", { x: from + (late ? -6 : 8), y: lane - 8, "text-anchor": late && "end" }, line.name),
      );
    });
    const undone = all.filter((line) => line.undone).length;
    const toggle = () => {
      everything = !everything;
      draw();
    };
    fill(
      element,
      svg(
        "svg",
        { class: "tree", viewBox: `0 0 ${WIDTH} ${LANE * (shown.length + 0.2)}`, "aria-hidden": "true" },
        ...tracks,
        here,
      ),
      h(
        "div",
        { class: "buttons small" },
        review.canWrite && button("Branch at the cursor", () => fork(review), { "data-key": "fork" }),
        review.source.send &&
          Object.keys(review.config.readings).length > 0 &&
          button("Try another reading", () => chooseReading(review), { "data-key": "reading" }),
        canTryValues(review) && button("Try another number", () => tryValue(review), { "data-key": "value" }),
        undone > 0 && button(`${everything ? "Hide" : "Show"} ${undone} undone`, toggle, { "data-key": "undone" }),
      ),
      ...shown.map((line) => card(review, line)),
    );
  };
  review.watch(draw);
  return element;
}

/** Each line followed by its children, the latest fork first, so that no tracks cross. @param {Branch[]} lines @param {string | null} parent @returns {Branch[]} */
function nested(lines, parent = null) {
  const children = lines.filter((line) => line.parent === parent).sort((a, b) => b.at - a.at);
  return children.flatMap((line) => [line, ...nested(lines, line.name)]);
}

/** @param {Review} review @param {Branch} line */
const open = (review, line) => review.go({ branch: line.name, at: "end", compare: undefined });

/** @param {Review} review @param {Branch} line */
function card(review, line) {
  const current = line.name === review.view.branch;
  const action = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
    button(label, act, { "data-key": `${label} ${line.name}`, "aria-label": `${label}: ${line.name}` });
  const at = current || line.parent === review.view.branch ? review.number(line.at || 1) : line.at;
  const promote = () => review.write("promote", { name: line.name });
  return h(
    "article",
    { class: "branch", "aria-current": current && "true" },
    h("h3", {}, line.name, line.parent && h("small", {}, `leaves ${line.parent} after event ${at}`)),
    line.reason && quiet(line.reason),
    h("p", {}, line.summary),
    h(
      "div",
      { class: "buttons small" },
      !current && action("Open", () => open(review, line)),
      !current && action("Compare", () => review.go({ compare: line.name })),
      canRule(review) && line.name !== "main" && action("Make main", promote),
    ),
  );
}

/** @param {Review} review */
export function fork(review) {
  const at = review.at;
  dialog(
    review,
    `Branch after event ${review.number(at)}`,
    "Make the branch",
    (values) => review.write("branch", { ...values, at }),
    quiet(`${review.timeline.rowAt(at).text} The branch goes on from there with new dice.`),
    field("Name", h("input", { name: "name", required: true, placeholder: "what-if-we-waited" })),
    field("What is it for?", h("input", { name: "reason" })),
    authorField(),
  );
}
