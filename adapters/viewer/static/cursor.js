/** Where the cursor may rest, and which event an address names. */

/** @import { TimelineData } from "./timeline-data.js" */
/** @import { Note } from "./types.js" */

/** The newest line of the log is the end, though bookkeeping may follow it. @param {TimelineData} timeline @param {number} n */
export function clamped({ length, stops }, n) {
  return n >= (stops.event.at(-1) ?? length) ? length : Math.max(1, Math.round(n));
}

/** A game that is over opens at its first turn, ready to be watched. @param {TimelineData} timeline */
export function openingPosition(timeline) {
  return timeline.one("clock", "now", timeline.length)?.result && timeline.stops.turn.length > 0 ? "t1" : "end";
}

/** @param {TimelineData} timeline @param {Note[]} notes @param {string} word An event's number, `t3`, a bookmark or `end`. */
export function eventAt({ length, stops }, notes, word) {
  const n = word === "end" ? length : /^t\d+$/.test(word) ? [1, ...stops.turn][Number(word.slice(1))] : Number(word);
  if (Number.isInteger(n) && n >= 1 && n <= length) return n;
  return notes.find((note) => note.kind === "bookmark" && note.text === word)?.n ?? null;
}
