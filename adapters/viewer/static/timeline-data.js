/** A branch's display values, indexed by event number. Any position is a look-up, so the page needs no rules. */

/** @import { TimelineUpdate, Row, TrackValues } from "./types.js" */
/** @typedef {{ at: number[], values: any[] }} Track */

const STORY = "story/";

/** How many of some rising numbers are at most `n`. @param {number[]} numbers @param {number} n */
export function upTo(numbers, n) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= n) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class TimelineData {
  length = 0;
  /** @type {Row[]} */ rows = [];
  /** @type {number[]} Each row's first event. */ starts = [];
  /** @type {Record<number, string>} */ drawings = {};
  /** The events at which the cursor stops, for each size of stride. @type {Record<string, number[]>} */
  stops = { event: [], step: [], turn: [] };
  /** @type {Map<string, Map<string, Track>>} */ #tracks = new Map();

  /** @param {TimelineUpdate} update It must begin where this timeline ends. */
  add(update) {
    for (const [n, name, value] of update.changes) {
      const slash = name.indexOf("/");
      const track = this.track(name.slice(0, slash), name.slice(slash + 1));
      track.at.push(n);
      track.values.push(value);
    }
    Object.assign(this.drawings, update.drawings);
    for (const [id, picture] of Object.entries(update.pictures)) {
      if (document.getElementById(`picture-${id}`)) continue;
      document.querySelector(".definitions defs")?.insertAdjacentHTML("beforeend", picture);
    }
    const rows = this.rows.slice(0, upTo(this.starts, update.rows[0].n - 1)).concat(update.rows);
    [this.rows, this.starts, this.length] = [rows, rows.map((row) => row.n), update.length];
    // A casualty's story has the rolls that decided it and the points that it scored, whose rows may be older.
    for (const [, name, n] of update.changes) {
      if (name.startsWith(STORY)) this.rowAt(Number(n)).about.push(name.slice(STORY.length));
    }
    this.stops = {
      event: rows.map((row) => row.end),
      step: rows.filter((row, k) => row.step !== rows[k + 1]?.step).map((row) => row.end),
      turn: rows.filter((row) => row.kind === "turn").map((row) => row.n),
    };
    return this;
  }

  /** Whether any value of a sort is ever set. @param {string} sort */
  has(sort) {
    return [...(this.#tracks.get(sort)?.values() ?? [])].some((track) => track.at.length > 0);
  }

  /** @param {string} sort @param {string} id */
  track(sort, id) {
    const tracks = this.#tracks.get(sort) ?? new Map();
    if (!tracks.has(id)) this.#tracks.set(sort, tracks.set(id, { at: [], values: [] }));
    return /** @type {Track} */ (tracks.get(id));
  }

  /**
   * @template {keyof TrackValues} S
   * @param {S} sort @param {string} id @param {number} n
   * @returns {TrackValues[S] | null}
   */
  one(sort, id, n) {
    const track = this.#tracks.get(sort)?.get(id);
    return track?.values[upTo(track.at, n) - 1] ?? null;
  }

  /**
   * @template {keyof TrackValues} S
   * @param {S} sort @param {number} n
   * @returns {Map<string, TrackValues[S]>}
   */
  all(sort, n) {
    const found = new Map();
    for (const [id, track] of this.#tracks.get(sort) ?? []) {
      const value = track.values[upTo(track.at, n) - 1];
      if (value != null) found.set(id, value);
    }
    return found;
  }

  /** @param {number} n */
  rowAt(n) {
    return this.rows[upTo(this.starts, n) - 1];
  }

  /** The next stop in a direction, or that end of the timeline. @param {number} n @param {string} stride @param {number} way */
  next(n, stride, way) {
    const { end, n: start } = this.rowAt(n);
    const stops = this.stops[stride];
    if (way < 0) return stops[upTo(stops, (stride === "turn" && n > end ? n : start) - 1) - 1] ?? 1;
    const stop = stops[upTo(stops, n)] ?? this.length;
    return stop === this.stops.event.at(-1) ? this.length : stop;
  }

  /** The last event of a turn, or of the timeline if it ends sooner. @param {number} turn */
  endOfTurn(turn) {
    return (this.stops.turn[turn] ?? this.length + 1) - 1;
  }
}
