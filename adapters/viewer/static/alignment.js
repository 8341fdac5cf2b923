/** Finds the same point of play on two lines: the same turn and phase, and as many actions into it. */

/** @import { TimelineData } from "./timeline-data.js" */
import { upTo } from "./timeline-data.js";

/** @typedef {number[]} Progress The turn, the phase in it, the step in that, and the row in that. */

/** @type {WeakMap<object, Progress[]>} */
const known = new WeakMap();

/** How far play had got at each row of a line. @param {TimelineData} timeline */
function progress({ rows }) {
  let [turn, phase, step, line] = [0, 0, 0, 0];
  const found =
    known.get(rows) ??
    rows.map((row, k) => {
      if (row.kind === "turn") [turn, phase, step, line] = [turn + 1, 0, 0, 0];
      else if (row.kind === "phase") [phase, step, line] = [phase + 1, 0, 0];
      else [step, line] = row.step === rows[k - 1]?.step ? [step, line + 1] : [step + 1, 0];
      return [turn, phase, step, line];
    });
  known.set(rows, found);
  return found;
}

/** @param {TimelineData} timeline */
export const resultOf = (timeline) => timeline.one("clock", "now", timeline.length)?.result ?? null;

/** The point of play at event `n`. The end of a step, phase, turn or game matches that end on any line. @param {TimelineData} timeline @param {number} n */
function pointAt(timeline, n) {
  const k = upTo(timeline.starts, n) - 1;
  const [here, next] = progress(timeline).slice(k, k + 2);
  if (next) return here.slice(0, here.findIndex((part, level) => part !== next[level]) + 1);
  return resultOf(timeline) ? [] : here.slice(0, timeline.length > timeline.rows[k].end ? 3 : 4);
}

/** The last event of a line that is not past a point. @param {TimelineData} timeline @param {Progress} point */
function eventAt(timeline, point) {
  const past = progress(timeline).findIndex((row) => (point.map((part, k) => row[k] - part).find(Boolean) ?? 0) > 0);
  return past < 0 ? timeline.length : timeline.rows[past].n - 1;
}

/**
 * An event of each line, as near to event `n` of the first as both have got.
 * @param {TimelineData} ours @param {number} n @param {TimelineData} theirs
 */
export function aligned(ours, n, theirs) {
  const there = eventAt(theirs, pointAt(ours, n));
  const stopsShort = there === theirs.length && !resultOf(theirs);
  return [stopsShort ? Math.min(n, eventAt(ours, pointAt(theirs, there))) : n, there];
}
