/** Two lines side by side, at the same point of the same turn. */

/** @import { Review } from "./review.js" */
/** @import { Comparison } from "./types.js" */
import { aligned, resultOf } from "./alignment.js";
import { Board, NO_MARKS } from "./board.js";
import { Camera } from "./camera.js";
import { button, changes, drawing, fill, h, iconButton, quiet } from "./dom.js";
import { TimelineData } from "./timeline-data.js";

/** @param {Review} review */
export function compare(review) {
  const camera = new Camera(review.config);
  const boards = [new Board(review, camera), new Board(review, camera)];
  const titles = [h("h2"), h("h2")];
  const [divergence, outcomes, turns, hurt, units] = [h("div"), h("div"), h("div"), h("div"), h("div")];
  const close = iconButton("close", "Stop comparing (Esc)", () => review.go({ compare: undefined }));
  const element = h(
    "section",
    { class: "compare", "aria-label": "Two lines compared" },
    ...boards.map((board, k) =>
      h("div", { class: "half" }, h("header", {}, titles[k], k === 1 && close), board.element),
    ),
    h("div", { class: "differences scrolls", tabindex: 0 }, divergence, outcomes, turns, hurt, units),
  );
  /** @type {{ name: string, timeline: TimelineData, comparison: Comparison } | null} */
  let other = null;
  const stale = changes();

  const load = async (/** @type {string} */ name) => {
    const { source, view } = review;
    const [snapshot, comparison] = await Promise.all([
      source.snapshot({ ...view, branch: name }),
      source.compare(view, name),
    ]);
    const fresh = other?.name !== name;
    other = { name, timeline: new TimelineData().add(snapshot.reel), comparison };
    // Up to the fork there is nothing to compare, so a new comparison moves on to the end of that turn.
    const tooSoon = fresh && review.at <= comparison.fork;
    review.seek(tooSoon ? review.timeline.endOfTurn(turnAt(review.timeline, comparison.fork)) : review.at);
  };

  review.watch(() => {
    const { compared, timeline, at, view } = review;
    if (stale(compared, review.snapshot) && compared) {
      review.attempt(() => load(compared)).then((loaded) => (loaded ? undefined : review.go({ compare: undefined })));
    }
    if (!compared) other = null;
    if (!compared || other?.name !== compared) return;
    const { fork, first, caution } = other.comparison;
    const [here, there] = at <= fork ? [at, at] : aligned(timeline, at, other.timeline);
    const lines = [
      { name: view.branch, timeline, n: here },
      { name: compared, timeline: other.timeline, n: there },
    ];
    for (const [k, line] of lines.entries()) {
      const clock = line.timeline.one("clock", "now", line.n);
      const when =
        line.n === line.timeline.endOfTurn(clock?.turn ?? 0)
          ? line.n < line.timeline.length
            ? "at its end"
            : "at the last event"
          : clock?.phase;
      fill(titles[k], line.name, h("small", {}, `Turn ${clock?.turn}, ${when} · event ${line.n}`));
      boards[k].show(line.timeline, line.n, NO_MARKS);
    }
    const firsts = lines.map(({ name }, k) => h("p", {}, h("b", {}, `${name}: `), first[k]?.text ?? "Nothing yet."));
    const short = here < at && `${compared} stops here, so both lines are shown at this point.`;
    const warnings = [caution, short].map((text) => text && h("p", { class: "warning" }, text));
    fill(divergence, h("h3", {}, `They part after event ${fork}`), ...firsts, ...warnings);
    const endings = lines.map(({ name, timeline: line }) =>
      h("p", {}, h("b", {}, `${name}: `), resultOf(line) ?? `Not over. It stops in turn ${turnAt(line, line.length)}.`),
    );
    fill(outcomes, h("h3", {}, "The outcome"), ...endings);
    fill(hurt, h("h3", {}, "Casualties here"), casualties(review, lines));
    fill(turns, h("h3", {}, "Score (losses) at the end of each turn"), byTurn(review, lines, fork));
    fill(units, h("h3", {}, "Units that differ here"), differing(lines));
  });
  return element;
}

/** @typedef {{ name: string, timeline: TimelineData, n: number }} Line */

/** @param {TimelineData} timeline @param {number} n */
const turnAt = (timeline, n) => timeline.one("clock", "now", n)?.turn ?? 0;

/** @param {Review} review @param {Line[]} lines @param {number} fork */
function byTurn(review, lines, fork) {
  const [first, last] = [
    turnAt(review.timeline, fork),
    Math.max(...lines.map(({ timeline }) => timeline.stops.turn.length)),
  ];
  const cell = (/** @type {TimelineData} */ timeline, /** @type {number | null} */ n) => {
    const figures = review.config.sides.flatMap(({ id, swatch, name }) =>
      h(
        "span",
        { title: name },
        drawing(swatch, "swatch"),
        `${timeline.one("score", id, n ?? 0) ?? 0} (${timeline.one("losses", id, n ?? 0) ?? 0})`,
      ),
    );
    return h("td", { class: "figures" }, ...(n === null ? ["not reached"] : figures));
  };
  const [ours, theirs] = lines.map(({ timeline }) => timeline);
  const rows = Array.from({ length: Math.min(last - first + 1, 100) }, (_, k) => first + k).map((turn) => {
    const ends = [ours, theirs].map((line) => (turn > line.stops.turn.length ? null : line.endOfTurn(turn)));
    const unfinished = [ours, theirs].some((line, k) => ends[k] === line.length && !resultOf(line));
    const points = unfinished && ends[0] && ends[1] ? aligned(ours, ends[0], theirs) : ends;
    const go = button(`Turn ${turn}`, () => review.seek(review.timeline.endOfTurn(turn)), {
      class: "link",
      "data-key": turn,
    });
    const marked = turn === turnAt(ours, lines[0].n);
    return h(
      "tr",
      { class: marked && "marked" },
      h("th", {}, go, unfinished && quiet("so far")),
      ...lines.map(({ timeline }, k) => cell(timeline, points[k])),
    );
  });
  return h("table", {}, heading(lines), ...rows);
}

/** How many men of each side are in each state. @param {Review} review @param {Line[]} lines */
function casualties(review, lines) {
  /** @type {Map<string, number[]>} */
  const men = new Map();
  for (const [k, { timeline, n }] of lines.entries()) {
    for (const casualty of timeline.all("casualty", n).values()) {
      const title = `${review.side(casualty.side)?.name}: ${casualty.status}`;
      const counts = men.get(title) ?? [0, 0];
      counts[k] += casualty.men;
      men.set(title, counts);
    }
  }
  const rows = [...men]
    .filter(([, counts]) => counts.some(Boolean))
    .sort()
    .map(([title, counts]) => h("tr", {}, h("th", {}, title), ...counts.map((count) => h("td", {}, String(count)))));
  return rows.length > 0 ? h("table", {}, heading(lines), ...rows) : quiet("None.");
}

/** @param {Line[]} lines */
function differing(lines) {
  const forces = lines.map(({ timeline, n }) => timeline.all("unit", n));
  const rows = [...new Map(forces.flatMap((units) => [...units]))].flatMap(([id, { name }]) => {
    const [a, b] = forces.map((units) => {
      const unit = units.get(id);
      return unit ? (unit.gone ? unit.where : `${unit.strength} at ${unit.where}`) : "–";
    });
    return a === b ? [] : [h("tr", {}, h("th", {}, name), h("td", {}, a), h("td", {}, b))];
  });
  return rows.length > 0 ? h("table", {}, heading(lines), ...rows) : quiet("None.");
}

/** @param {Line[]} lines */
const heading = (lines) => h("tr", {}, h("td"), ...lines.map(({ name }) => h("th", { scope: "col" }, name)));
