/** The two forms that add a part to a what-if's plan. Each gives the part as the command line would take it. */

/** @import { Review } from "./review.js" */
/** @import { Editable } from "./types.js" */
import { dialog } from "./dialog.js";
import { field, fill, h, quiet, select } from "./dom.js";
import { editFields } from "./edits.js";

/**
 * @typedef {{ id: string, name: string, orders: [string, string][] }} Recipient
 * @typedef {{ parts: string[], turn: number, turns: number | null, groups: Recipient[], units: Recipient[] }} PlanForm
 * @typedef {Record<string, string>} Values
 * @typedef {(part: string) => Promise<unknown>} Add
 */

const [STAY, TO] = ["stay", "to"];

/** @param {Review} review @param {PlanForm} form @param {Add} add */
export function askForOrder(review, form, add) {
  const everyone = [...form.groups, ...form.units];
  const places = byName(Object.entries(review.config.places).map(([id, { name }]) => [id, name]));
  const subject = everyone.some(({ id }) => id === review.subject) ? review.subject : "";
  /** @type {Values} */
  const values = { unit: subject ?? "", what: places.length > 0 ? TO : "", turn: String(form.turn), lasts: "on" };
  const fields = h("div", { class: "edit-fields" });
  /** @type {(label: string, name: string, choices: [string, string][], blank?: string) => HTMLElement} */
  const pick = (label, name, choices, blank) => {
    const attributes = { name, required: !blank, "data-key": name };
    return field(label, select([["", blank ?? "Choose…"], ...choices], values[name] ?? "", attributes));
  };
  const draw = () => {
    const orders = everyone.find(({ id }) => id === values.unit)?.orders ?? [];
    /** @type {[string, string][]} */
    const moves = [
      [TO, "Head for a place"],
      [STAY, "Stay where it is"],
    ];
    /** @type {[string, string][]} */
    const spans = [
      ["once", "No, that turn only"],
      ["until", "Until a later turn"],
      ["on", "To the end of the game"],
    ];
    fill(
      fields,
      pick(
        "Unit or group",
        "unit",
        everyone.map(({ id, name }) => [id, name]),
      ),
      pick("What it does", "what", [...(places.length > 0 ? moves : []), ...orders]),
      values.what === TO && pick("Place", "place", places),
      values.what === TO && pick("When it gets there", "then", orders, "Stay there"),
      turnField("From turn", "turn", values.turn, form),
      pick("Keep going", "lasts", spans),
      values.lasts === "until" && turnField("Until the start of turn", "until", values.until ?? "", form),
    );
  };
  fields.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLSelectElement || target instanceof HTMLInputElement)) return;
    values[target.name] = target.value;
    if (["unit", "what", "lasts"].includes(target.name)) draw();
  });
  draw();
  const send = (/** @type {Values} */ { unit, what, place, then, turn, lasts, until }) => {
    const when = lasts === "once" ? `t${turn}` : `from t${turn}${until ? ` until t${until}` : ""}`;
    return add([`${when}:`, unit, what, place, then].filter(Boolean).join(" "));
  };
  dialog(
    review,
    "A later order",
    "Add to the plan",
    send,
    fields,
    quiet("The bot decides all that the plan leaves open, and does not know what is coming."),
  );
}

/** @param {Review} review @param {PlanForm} form @param {Editable} editable @param {Add} add */
export function askForEdit(review, form, editable, add) {
  const { fields, words } = editFields(
    review,
    editable,
    {},
    form.groups.map(({ id, name }) => [id, name]),
  );
  const turn = turnField("At the start of turn", "turn", "", form, { required: false, placeholder: "At once" });
  const quoted = (/** @type {string} */ word) =>
    /^[\w=,.+-]+$/.test(word) ? word : `"${word.replace(/["\\]/g, "\\$&")}"`;
  const send = (/** @type {Values} */ sent) =>
    add(`${sent.turn ? `t${sent.turn}: umpire` : "umpire:"} ${words(sent).map(quoted).join(" ")}`);
  const note = quiet("It is made only in the generated games. Your own game stays as it is.");
  dialog(review, "An umpire's edit", "Add to the plan", send, ...fields, turn, note);
}

/** @param {string} label @param {string} name @param {string} value @param {PlanForm} form */
const turnField = (label, name, value, { turn, turns }, attributes = {}) =>
  field(
    label,
    h("input", { name, value, type: "number", min: turn, max: turns, required: true, "data-key": name, ...attributes }),
  );

/** @param {[string, string][]} choices */
const byName = (choices) => choices.sort(([, a], [, b]) => a.localeCompare(b, "en", { numeric: true }));
