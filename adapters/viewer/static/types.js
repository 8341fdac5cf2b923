/** The data that Python sends to the page. `page_types.py` and `web/replies.py` declare the same types. */

/**
 * @typedef {[number, number]} Point
 * @typedef {[number, number, number, number]} Box Its x, y, width and height.
 * @typedef {{ id: string, name: string, colour: string, swatch: string, automatic: boolean, mission: string }} Side
 * @typedef {{ name: string, terrain: string, shape: Point[] }} Place
 *
 * @typedef {object} Config The data that never changes in a game.
 * @property {string} title
 * @property {string} briefing
 * @property {string} credit
 * @property {number | null} turns
 * @property {Side[]} sides
 * @property {[number, number, number, number]} page
 * @property {Record<string, Place>} places
 * @property {{ shape: Point[], places: [string, string, number, number][] }[]} tilings More places, packed.
 * @property {{ name: string, box: Box }[]} windows
 * @property {{ face: string, name: string }[]} key
 * @property {string} branch The line to open on.
 * @property {string | null} only The one side whose view may be shown, if it is fixed.
 * @property {string | null} spectator The id of the spectator's view, unless a side has it.
 * @property {boolean} masked Whether a report takes that view unless another is chosen.
 * @property {boolean} imported Whether the game was played in VASSAL, and so has no rules to score it or to play it by.
 * @property {boolean} writable
 * @property {string[]} edits How each of the umpire's edits is written.
 * @property {string[]} bots
 * @property {Record<string, { doubt: string, values: Record<string, string>, rules: string[] }>} readings
 */

/**
 * @typedef {{ sides: number, faces: number[], target: number | null, least?: number, each?: number[], opposing?: number }} Dice
 * @typedef {object} Row A line of the log, which covers events `n` to `end`.
 * @property {number} n
 * @property {number} end
 * @property {number} step
 * @property {string} kind
 * @property {string | null} side
 * @property {string | null} unit
 * @property {string} text
 * @property {string[]} about
 * @property {Dice} [dice]
 *
 * @typedef {object} TimelineUpdate The part of a timeline that comes after an event.
 * @property {number} after
 * @property {number} length
 * @property {[number, string, unknown][]} changes
 * @property {Row[]} rows
 * @property {Record<number, string>} drawings
 * @property {Record<string, string>} pictures By id, the SVG definitions of the pictures that those drawings use.
 *
 * @typedef {object} TrackValues Each sort of value that a timeline holds.
 * @property {{ svg: number, title: string, at: [number, number, number, number] | null, place: string | null,
 *   stack?: string }} piece
 * @property {number[]} arrows
 * @property {{ turn: number, phase: string, result: string | null }} clock
 * @property {{ name: string, side: string, kind: string, strength: number, where: string, traits: string,
 *   gone: boolean }} unit
 * @property {{ name: string, side: string, status: string, grade: string, men: number, where: string,
 *   cause: string }} casualty
 * @property {string} marker
 * @property {number} score
 * @property {number} losses
 */

/**
 * @typedef {{ n: number, text: string }} Moment
 * @typedef {{ result: string, text: string, chance: string, share: number, marked: boolean }} Outcome
 * @typedef {{ title: string, origin: string | null, text: string }} Rule
 *
 * @typedef {object} Why
 * @property {Moment[]} causes
 * @property {(Dice & { facts: string[] }) | null} roll
 * @property {Outcome[]} table
 * @property {Rule[]} rules
 * @property {string[]} readings
 * @property {string[]} reading_ids One for each of `readings`.
 * @property {Moment[]} followed
 * @property {string} [giver] The seat that gave the order behind it.
 *
 * @typedef {object} Note
 * @property {number | null} dispute
 * @property {string | null} elsewhere The line that has its event, if this one does not.
 * @property {string} story
 * @property {string} kind
 * @property {string} title
 * @property {number} n
 * @property {string} text
 * @property {string} author
 * @property {string} audience
 * @property {boolean} open Whether it is a dispute that has no ruling yet.
 * @property {string} remedy
 *
 * @typedef {object} Branch
 * @property {string} name
 * @property {string | null} parent
 * @property {number} at
 * @property {number} length
 * @property {boolean} undone
 * @property {string} summary
 * @property {string} reason
 *
 * @typedef {{ count: number, sides: number, each: number[], target: number | null, least: number | null,
 *   ordered: boolean }} DiceWanted
 * @typedef {{ word: string, name: string, hint: string }} Option
 * @typedef {{ id: string, name: string, units: string[], place: string | null }} Group
 *
 * @typedef {object} Question
 * @property {"order" | "dice" | "card" | "hidden"} asks
 * @property {string | null} side
 * @property {string | null} unit
 * @property {string | null} against The unit that a roll is against.
 * @property {string} prompt
 * @property {Option[]} options
 * @property {string[]} places Places that answer it besides the options.
 * @property {Record<string, string[]>} shortcuts For a unit or a place, the options that can be followed by it.
 * @property {string | null} towards The word, if any, that goes before any place as a destination.
 * @property {Group[]} groups
 * @property {Record<string, string>} standing The words and the text of each standing answer that would settle it.
 * @property {string} form What may be typed besides the options.
 * @property {DiceWanted | null} dice
 * @property {Outcome[]} odds
 * @property {Rule | null} rule
 *
 * @typedef {object} Snapshot The JSON that the viewer loads for one branch.
 * @property {number} version
 * @property {string} stream
 * @property {TimelineUpdate} reel
 * @property {Branch[]} branches
 * @property {Note[]} notes
 * @property {Moment[]} undos What was taken back, each with the row that it comes after.
 * @property {Question | null} question
 * @property {string | null} last_log The VASSAL log that the line ends with, if it is to be reviewed and not played.
 * @property {string} receipt
 * @property {import("./seat-types.js").SeatStatus} [seat] In a shared game.
 *
 * @typedef {{ dice: Record<string, string>, bots: Record<string, string>, standing: { id: string, text: string }[] }} Settings
 * @typedef {{ what: string, text: string, also: Moment[], needs_reason: boolean }} UndoPreview
 *
 * @typedef {object} Editable What the umpire's forms offer.
 * @property {Record<string, string>} kinds
 * @property {Record<string, string>} statuses
 * @property {Record<string, Record<string, string>>} traits
 * @property {Record<string, string>} markers
 * @property {boolean} gives
 *
 * @typedef {object} Comparison
 * @property {number} fork
 * @property {(Moment | null)[]} first The first answer that differs, on each line.
 * @property {string | null} [caution] Why what differs may be luck.
 *
 * @typedef {object} WhatIfResult The summary of many games played on from one position.
 * @property {string} method
 * @property {string} verdict
 * @property {string[]} cautions
 * @property {string[]} tried
 * @property {string[][]} rows Each a title, and a figure for each thing tried.
 * @property {string[][]} plans For each thing tried, what came of each part of its plan.
 *
 * @typedef {{ done: number, total: number, seconds: number, running: boolean, error: string | null,
 *   result: any }} JobStatus
 *
 * @typedef {object} Source Where the page gets a game from: the server, or the report's own data.
 * @property {(view: View, have?: { stream: string, length: number }) => Promise<Snapshot>} snapshot
 * @property {(view: View, n: number) => Promise<Why>} why
 * @property {(view: View, other: string) => Promise<Comparison>} compare
 * @property {((path: string, view: View, body?: object) => Promise<any>) | null} send Absent in a report.
 * @property {(view: View) => Promise<import("./analysis-types.js").ReviewState>} analysis
 *
 * @typedef {{ branch: string, side: string | null }} View
 * @typedef {{ view: View, head: { stream: string, length: number } }} Seen A line, and how far it had got.
 */

export {};
