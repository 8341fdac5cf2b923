/**
 * The editor's data, as in adapters/editor/preview.py, and what its panels have in common.
 * @import { Point } from "./types.js"
 *
 * @typedef {[number, number, number, number]} Box
 * @typedef {{ id: string, name: string }} Named
 * @typedef {Named & { colour: string }} Coloured
 * @typedef {Named & { shape: Point[], at: Point, label: string, terrain: string, neighbours: string[] | null }} Place
 * @typedef {Named & { side: string, turn: number, at: Point | null, size: number, svg: string }} Unit
 * @typedef {{ style: string, order: string, first_column: number, first_row: number, start: string,
 *   doubled: boolean }} Numbering
 * @typedef {{ shape: string, size: Point, shifted: string, numbering: Numbering | null }} Grid
 * @typedef {{ box: Box, pixels: Point, painted: boolean }} Picture
 * @typedef {{ tools: boolean, mapped: boolean, page: Box, scale: number, svg: string, picture: Picture | null,
 *   grid: Grid | null, places: Place[], units: Unit[], terrains: Coloured[], sides: Coloured[], kinds: Named[],
 *   actions: Named[] }} Preview
 * @typedef {{ line: number | null, key: string, text: string, level: "error" | "warning" }} Problem
 * @typedef {{ ok: boolean, problems: Problem[], bots: string | null }} Check
 * @typedef {{ folder: string, symbols: string[], patterns: string[], limits: { text: number, picture: number } }} Setting
 *
 * @typedef {object} Panel One tab. While it is open, the map's taps and drags are its own.
 * @property {HTMLElement} element
 * @property {(preview: Preview) => void} [update] Shows the scenario as it now is.
 * @property {(point: Point) => unknown} [tap]
 * @property {(point: Point) => boolean} [grabs] Whether a drag from here is the panel's, and does not move the map.
 * @property {(path: Point[]) => void} [drag] A drag so far.
 * @property {(path: Point[]) => unknown} [drop] A whole drag.
 * @property {() => void} [cancel] Forgets whatever is half done.
 * @property {(file: File) => unknown} [picture] Takes a dropped picture, which would otherwise become the map.
 */

export {};
