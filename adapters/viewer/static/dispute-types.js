/** The data that the routes for corrections, readings, luck and forecasts send. Each route declares the same. */

/** @import { Question } from "./types.js" */

/**
 * @typedef {{ n: number, reading?: string, answers: string[], draft: string | null }} Proposal
 * @typedef {{ orders: number, rolls: number, edits: number }} Counts
 *
 * @typedef {object} Summary What a correction does to later play.
 * @property {{ kind: string, text: string }[]} stays
 * @property {{ turn: number, following: string | null, before: string[], after: string[] }[]} changes
 * @property {{ text: string }[]} fresh
 * @property {{ text: string, reason: string }[]} illegal
 * @property {Counts} not_reached
 *
 * @typedef {{ summary: Summary, question: Question | null, engine_rolls: boolean, whole: boolean, code: string }} Preview
 *
 * @typedef {{ n: number, turn: number, following: string | null, recorded: string, expected: string }} ChangedMoment
 * @typedef {{ in_force: string, moments: Record<string, ChangedMoment[]> }} ReadingTried
 * @typedef {{ key: string, part: string, name: string, value: boolean | number | string, choices: [string, string][] }} RuleValue
 * @typedef {{ remedy: string, refers_to: string, name: string }} RemedyOption
 *
 * @typedef {{ title: string, verdict: "fair" | "suspect" | "too-few", text: string, chart: string }} LuckChart
 * @typedef {{ text: string, warnings: string[], caution: string | null, players: LuckChart[], buttons: LuckChart[],
 *   faces: LuckChart[], results: LuckChart[] }} LuckCharts
 *
 * @typedef {{ job: number, token: string }} JobHandle
 * @typedef {object} Forecasts
 * @property {string | null} refusal Why this game has none.
 * @property {JobHandle | null} whatif
 */

export {};
