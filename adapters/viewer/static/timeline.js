/** The chart of the game, which is also the scrubber, and the buttons that step and play. */

/** @import { CurvePoint } from "./analysis-types.js" */
/** @import { MistakeCard } from "./mistake-card.js" */
/** @import { Review } from "./review.js" */
/** @import { Row } from "./types.js" */
import { changes, fill, h, icon, iconButton, select, svg } from "./dom.js";
import { curveTitle, meanAt, plottedCurve, scale } from "./timeline-curve.js";
import { marks } from "./timeline-marks.js";

const [LEFT, RIGHT, TOP, GAP] = [74, 14, 19, 9];
export const DASHES = ["", "7 4", "2 4", "9 3 2 3"];
/** @type {[string, string][]} */
const SPEEDS = [
  ["1600", "Slow"],
  ["700", "Steady"],
  ["200", "Fast"],
];

/** Auto-play. */
export class Player {
  playing = false;
  pause = 700;
  #timer = 0;

  /** @param {Review} review */
  constructor(review) {
    this.review = review;
  }

  toggle() {
    clearTimeout(this.#timer);
    this.playing = !this.playing;
    if (this.playing) this.#timer = setTimeout(() => this.#advance(), 200);
    this.review.seek(this.playing && this.review.atEnd ? 1 : this.review.at);
  }

  #advance() {
    const { timeline, at } = this.review;
    const n = timeline.next(at, at < timeline.stops.turn[0] ? "step" : "event", 1);
    this.playing = n < timeline.length;
    if (this.playing) this.#timer = setTimeout(() => this.#advance(), this.pause);
    this.review.seek(n);
  }
}

/** @param {Review} review @param {Player} player @param {MistakeCard} card */
export function timelineBar(review, player, card) {
  const plot = svg("g");
  const cursor = svg("path", { class: "cursor" });
  const chart = svg("svg", { "aria-hidden": "true" }, plot, cursor);
  const slider = h(
    "div",
    { class: "scrubber", role: "slider", tabindex: 0, "aria-label": "Position in the game" },
    chart,
  );
  const lane = h("div", { class: "marks", role: "group", "aria-label": "Mistakes and notable rolls" });
  const play = iconButton("play", "Play or pause (Space)", () => player.toggle());
  const position = h("span", { class: "position" });
  const speed = select(SPEEDS, String(player.pause), { "aria-label": "Speed of auto-play" });
  speed.addEventListener("change", () => Object.assign(player, { pause: Number(speed.value) }));
  play.classList.add("primary");

  let [width, height] = [0, 0];
  const x = (/** @type {number} */ n) =>
    LEFT + ((n - 1) / Math.max(review.timeline.length - 1, 1)) * (width - LEFT - RIGHT);
  const scrub = (/** @type {PointerEvent} */ event) => {
    const share = (event.clientX - slider.getBoundingClientRect().left - LEFT) / (width - LEFT - RIGHT);
    const n = Math.max(1, Math.round(1 + share * (review.timeline.length - 1)));
    review.seek(review.timeline.rowAt(n).end);
  };
  slider.addEventListener("pointerdown", (event) => {
    slider.setPointerCapture(event.pointerId);
    scrub(event);
  });
  slider.addEventListener("pointermove", (event) => slider.hasPointerCapture(event.pointerId) && scrub(event));

  const [replot, replay] = [changes(), changes()];
  const draw = () => {
    const { timeline, at, snapshot } = review;
    if (!snapshot) return;
    const curve = review.analysis.curve?.length ? review.analysis.curve : null;
    if (width && replot(snapshot, width, height, curve)) {
      const marked = curve ? marks(review, card, x, LEFT, width - RIGHT) : [];
      fill(plot, ...plotted(review, curve, x, width, height), ...(curve ? leaders(curve, marked, x, height) : []));
      fill(lane, ...marked.map(({ element }) => element));
    }
    if (replay(player.playing)) fill(play, icon(player.playing ? "pause" : "play"));
    cursor.setAttribute("d", `M${x(at)} ${TOP - 3}V${height}M${x(at) - 5} ${TOP - 9}h10l-5 7z`);
    const [row, newest] = [timeline.rowAt(at), timeline.rowAt(timeline.length)];
    position.textContent = `Event ${row.n.toLocaleString("en")} of ${newest.n.toLocaleString("en")}`;
    Object.assign(slider, { ariaValueMin: 1, ariaValueMax: timeline.length, ariaValueNow: at });
    slider.ariaValueText = `Event ${row.n}: ${row.text}`;
  };
  review.watch(draw);
  new ResizeObserver(([{ contentRect }]) => {
    ({ width, height } = contentRect);
    draw();
  }).observe(slider);

  const transport = h(
    "div",
    { class: "transport", role: "group", "aria-label": "Step through the game" },
    iconButton("first", "The start (Home)", () => review.seek(1)),
    iconButton("turnBack", "Back a turn ( [ )", () => review.stride("turn", -1)),
    iconButton("stepBack", "Back a step (Shift ←)", () => review.stride("step", -1)),
    iconButton("back", "Back an event (←)", () => review.stride("event", -1)),
    play,
    iconButton("on", "On an event (→)", () => review.stride("event", 1)),
    iconButton("stepOn", "On a step (Shift →)", () => review.stride("step", 1)),
    iconButton("turnOn", "On a turn ( ] )", () => review.stride("turn", 1)),
    iconButton("last", "The end (End)", () => review.seek(review.timeline.length)),
  );
  const controls = h("div", { class: "controls" }, transport, h("div", { class: "readout" }, position, speed));
  return h("footer", { class: "timeline" }, controls, h("div", { class: "chart" }, slider, lane));
}

/**
 * @param {Review} review @param {CurvePoint[] | null} curve It takes the place of the two usual charts.
 * @param {(n: number) => number} x @param {number} width @param {number} height
 */
function* plotted(review, curve, x, width, height) {
  const { timeline, snapshot } = review;
  const deep = (height - TOP - GAP - 3) / 2;
  const box = { left: LEFT, right: width - RIGHT, top: TOP, deep: depth(height) };
  if (curve) yield* plottedCurve(curve, x, box);
  for (const [k, name] of (curve ? [] : review.scored ? ["Score", "Losses"] : ["Pieces", "Rolls"]).entries()) {
    const top = TOP + k * (deep + GAP);
    yield svg("rect", { class: "band", x: LEFT, y: top - 2, width: width - LEFT - RIGHT, height: deep + 4 });
    yield svg("text", { class: "name", x: 2, y: top + deep / 2 + 4 }, name);
    if (review.scored) yield* totals(review, k ? "losses" : "score", x, top, deep);
    else yield* ticks(review, (row) => (k ? row.kind === "roll" : row.unit !== null), x, top, deep);
  }
  let clear = 0;
  for (const [turn, n] of timeline.stops.turn.entries()) {
    if (x(n) < clear) continue;
    clear = x(n) + 30;
    yield svg("path", { class: "turn", d: `M${x(n)} 3V${height}` });
    if (x(n) < width - 24) yield svg("text", { x: x(n) + 3, y: 11 }, `T${turn + 1}`);
  }
  for (const note of snapshot.notes.filter(({ elsewhere }) => !elsewhere)) {
    yield svg("path", { class: `flag ${note.kind}`, d: `M${x(note.n)} ${TOP + deep}l4.5 4.5-4.5 4.5-4.5-4.5z` });
  }
  if (curve) yield curveTitle(curve, review.analysis.found?.title ?? "A first rough curve", x, box);
}

/** How deep the curve's chart is. The lines to its marks bend in the room below it. @param {number} height */
const depth = (height) => height - TOP - GAP;

/**
 * A line from each mark's button up to the curve.
 * @param {CurvePoint[]} curve @param {{ n: number, at: number }[]} marked @param {(n: number) => number} x
 * @param {number} height
 */
function* leaders(curve, marked, x, height) {
  const { y } = scale(curve, TOP, depth(height));
  for (const { n, at } of marked) {
    const top = y(meanAt(curve, n));
    yield svg("path", { class: "leader", d: `M${x(n)} ${top}V${height - GAP + 2}L${at} ${height}` });
    yield svg("circle", { class: "dot", cx: x(n), cy: top, r: 2.6 });
  }
}

/**
 * Each side's running total, as a line.
 * @param {Review} review @param {string} sort @param {(n: number) => number} x @param {number} top @param {number} deep
 */
function* totals({ timeline, config }, sort, x, top, deep) {
  const tracks = config.sides.map((side) => timeline.track(sort, side.id));
  const values = tracks.flatMap((track) => track.values);
  const [low, high] = [values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 1)];
  const y = (/** @type {number} */ value) => (top + deep - ((value - low) / (high - low)) * deep).toFixed(1);
  yield svg("text", { class: "scale", x: LEFT - 5, y: top + 7 }, String(high));
  yield svg("text", { class: "scale", x: LEFT - 5, y: top + deep + 1 }, String(low));
  for (const [k, track] of tracks.entries()) {
    const steps = track.at.map((n, i) => `H${x(n).toFixed(1)}V${y(track.values[i])}`).join("");
    const line = { stroke: config.sides[k].colour, "stroke-dasharray": DASHES[k % DASHES.length] };
    if (steps) yield svg("path", { class: "series", d: `M${LEFT} ${y(0)}${steps}H${x(timeline.length)}`, ...line });
  }
}

/**
 * A tick for each row of a kind, with a lane for each side that has any.
 * @param {Review} review @param {(row: Row) => boolean} counts @param {(n: number) => number} x
 * @param {number} top @param {number} deep
 */
function* ticks({ timeline, config }, counts, x, top, deep) {
  const rows = timeline.rows.filter(counts);
  const sides = config.sides.filter(({ id }) => rows.some((row) => row.side === id));
  for (const [k, { id, colour }] of sides.entries()) {
    const columns = new Set(rows.filter((row) => row.side === id).map((row) => Math.round(x(row.n))));
    const d = [...columns].map((at) => `M${at} ${top + (k * deep) / sides.length}v${deep / sides.length}`).join("");
    yield svg("path", { class: "series", d, stroke: colour });
  }
}
