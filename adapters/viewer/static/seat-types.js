/**
 * What a shared server tells a seat, as `SeatStatus` in adapters/web/seats/status.py.
 *
 * @typedef {"umpire" | "side" | "player" | "spectator" | "projector"} SeatKind
 * @typedef {{ name: string, title: string, kind: SeatKind, host: boolean }} Seat
 * @typedef {"stands" | "left" | "missing"} Standing
 *
 * @typedef {object} SeatStatus
 * @property {string} version
 * @property {boolean} over
 * @property {boolean} your_move
 * @property {string | null} composing
 * @property {string} held_up
 * @property {boolean} real_dice
 * @property {string[]} units
 * @property {{ id: string, text: string }[]} waiting
 * @property {string[]} notices
 * @property {{ id: string, text: string, decides: boolean, own: boolean } | null} undo
 * @property {string} receipt
 * @property {Standing} past
 */

export {};
