/** The data of a review, a hint and a rating. `analysis_types.py` and `routes/review.py` declare the same. */

/** @import { JobHandle } from "./dispute-types.js" */
/** @import { Point } from "./types.js" */

/**
 * @typedef {[number, number, number, number]} CurvePoint An event, and the mean, low and high that are expected after it.
 * @typedef {{ role: "played" | "better" | "tried" | "hint", words: string, text: string, svg: string, badge: string,
 *   points: Point[] }} DrawnOrder
 * @typedef {{ n: number, at: number, side: string, heading: string, question: string, repeats: string | null,
 *   played: DrawnOrder, better: DrawnOrder, gain: string, objectives: string[] }} Mistake
 * @typedef {{ n: number | null, heading: string, text: string, mark: "up" | "down" | "turn" | null }} Finding
 *
 * @typedef {object} AnalysisData A review of a line's first `length` events.
 * @property {number} length
 * @property {string} title
 * @property {string} headline
 * @property {string} verdict
 * @property {string[]} cautions
 * @property {CurvePoint[]} curve
 * @property {[string, string][]} ledger
 * @property {Mistake[]} mistakes
 * @property {string} no_mistakes
 * @property {{ title: string, items: Finding[] }[]} sections
 * @property {string} method
 *
 * @typedef {object} ReviewState
 * @property {string | null} refusal Why this game can have none.
 * @property {{ handle: JobHandle, curve: CurvePoint[] } | null} under_way
 * @property {AnalysisData | null} analysis
 * @property {boolean} undone Whether there was one, of play that has since been taken back.
 *
 * @typedef {{ name: string, games: number, seconds: number }} Size
 * @typedef {{ verdict: "best" | "better" | "unclear" | "worse", text: string, order: DrawnOrder, method: string }} Advice
 */

export {};
