/** Two lines side by side, at the same point of the same turn. */

/** @import { Review } from "./review.js" */
/** @import { Comparison } from "./types.js" */
import { Board, NO_MARKS } from "./board.js";
import { Camera } from "./camera.js";
import { button, changes, drawing, fill, h, iconButton, quiet } from "./dom.js";
import { Film } from "./timeline-data.js";

/** @param {Review} review */
export function compare(review) {
  const camera = new Camera(review.setting.page);
  const boards = [new Board(review, camera), new Board(review, camera)];
  const titles = [h("h2"), h("h2")];
  const [parting, turns, units] = [h("div"), h("div"), h("div")];
  const close = iconButton("close", "Stop comparing (Esc)", () => review.go({ compare: undefined }));
  const element = h(
    "section",
    { class: "compare", "aria-label": "Two lines compared" },
    ...boards.map((board, k) =>
      h("div", { class: "half" }, h("header", {}, titles[k], k === 1 && close), board.element),
    ),
    h("div", { class: "differences scrolls" }, parting, turns, units),
  );
  /** @type {{ name: string, film: Film, comparison: Comparison } | null} */
  let other = null;
  const stale = changes();

  const load = async (/** @type {string} */ name) => {
    const { source, view } = review;
    const [outlook, comparison] = await Promise.all([
      source.outlook({ ...view, branch: name }),
      source.compare(view, name),
    ]);
    const fresh = other?.name !== name;
    other = { name, film: new Film().add(outlook.reel), comparison };
    // Up to the fork there is nothing to compare, so a new comparison moves on to the end of that turn.
    const tooSoon = fresh && review.at <= comparison.fork;
    review.seek(tooSoon ? review.film.endOfTurn(turnAt(review.film, comparison.fork)) : review.at);
  };

  review.watch(() => {
    const { compared, film, at, view } = review;
    if (stale(compared, review.outlook) && compared) {
      review.attempt(() => load(compared)).then((loaded) => (loaded ? undefined : review.go({ compare: undefined })));
    }
    if (!compared) other = null;
    if (!compared || other?.name !== compared) return;
    const { fork, first } = other.comparison;
    const lines = [
      { name: view.branch, film, n: at },
      { name: compared, film: other.film, n: at <= fork ? at : aligned(film, at, other.film, fork) },
    ];
    for (const [k, line] of lines.entries()) {
      const clock = line.film.one("clock", "now", line.n);
      const when =
        line.n === line.film.endOfTurn(clock?.turn ?? 0)
          ? line.n < line.film.length
            ? "at its end"
            : "at the last event"
          : clock?.phase;
      fill(titles[k], line.name, h("small", {}, `Turn ${clock?.turn}, ${when} · event ${line.n}`));
      boards[k].show(line.film, line.n, NO_MARKS);
    }
    const firsts = lines.map(({ name }, k) => h("p", {}, h("b", {}, `${name}: `), first[k]?.text ?? "Nothing yet."));
    fill(parting, h("h3", {}, `They part after event ${fork}`), ...firsts);
    fill(turns, h("h3", {}, "Score (losses) at the end of each turn"), byTurn(review, lines, fork));
    fill(units, h("h3", {}, "Units that differ here"), differing(lines));
  });
  return element;
}

/** @typedef {{ name: string, film: Film, n: number }} Line */

/** @param {Film} film @param {number} n */
const turnAt = (film, n) => film.one("clock", "now", n)?.turn ?? 0;

/** The event that is as far through the same turn of another line. @param {Film} film @param {number} n @param {Film} other @param {number} fork */
function aligned(film, n, other, fork) {
  const turn = turnAt(film, n);
  const [[from, to], [start, end]] = [film, other].map((line) => [
    Math.max(turn ? line.endOfTurn(turn - 1) + 1 : 1, fork),
    line.endOfTurn(turn),
  ]);
  return Math.min(Math.round(start + (to > from ? (n - from) / (to - from) : 1) * (end - start)), end);
}

/** @param {Review} review @param {Line[]} lines @param {number} fork */
function byTurn(review, lines, fork) {
  const [first, last] = [turnAt(review.film, fork), Math.max(...lines.map(({ film }) => film.stops.turn.length))];
  const cell = (/** @type {Film} */ film, /** @type {number} */ turn) => {
    const n = film.endOfTurn(turn);
    const figures = review.setting.sides.flatMap(({ id, swatch, name }) =>
      h(
        "span",
        { title: name },
        drawing(swatch, "swatch"),
        `${film.one("score", id, n) ?? 0} (${film.one("losses", id, n) ?? 0})`,
      ),
    );
    return h("td", { class: "figures" }, ...(turn > film.stops.turn.length ? ["not reached"] : figures));
  };
  const rows = Array.from({ length: Math.min(last - first + 1, 100) }, (_, k) => first + k).map((turn) => {
    const go = button(`Turn ${turn}`, () => review.seek(review.film.endOfTurn(turn)), {
      class: "link",
      "data-key": turn,
    });
    const marked = turn === turnAt(review.film, review.at);
    return h("tr", { class: marked && "marked" }, h("th", {}, go), ...lines.map(({ film }) => cell(film, turn)));
  });
  return h("table", {}, heading(lines), ...rows);
}

/** @param {Line[]} lines */
function differing(lines) {
  const forces = lines.map(({ film, n }) => film.all("unit", n));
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
