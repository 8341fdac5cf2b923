/** The umpire's edits, each a small form that speaks in names. Python checks them all. */

/** @import { Child } from "./dom.js" */
/** @import { Review } from "./review.js" */
/** @import { Editable } from "./types.js" */
import { authorField, dialog, openWith } from "./dialog.js";
import { field, fill, h, quiet, select } from "./dom.js";

/**
 * @typedef {Record<string, string>} Values
 * @typedef {{ title: string, fields: (values: Values) => Child[], words: (values: Values) => string[] }} Edit
 */

/** The fields whose choice decides what the others hold. */
const DECIDING = ["edit", "changed", "who", "marker"];

/** @param {Review} review @param {Values} [start] The unit and place to begin with. */
export function editTable(review, start = {}) {
  return openWith(review, "editable", (editable) => {
    const { fields, words } = editFields(review, editable, start);
    const reason = h("input", { name: "reason", required: true, autofocus: Boolean(start.place) });
    const send = (/** @type {Values} */ sent) => review.write("umpire", { ...sent, words: words(sent) });
    dialog(
      review,
      "Edit the table",
      "Make the edit",
      send,
      ...fields,
      field("Reason, for the log", reason),
      authorField(),
    );
  });
}

/**
 * The fields that say what is edited, and the edit's words for what they hold.
 * @param {Review} review @param {Editable} editable @param {Values} start
 * @param {[string, string][]} groups Those that may be moved as one.
 */
export function editFields(review, editable, start, groups = []) {
  const forms = edits(review, editable, groups);
  const subject = review.subject ?? "";
  const first = review.timeline.one("casualty", subject, review.at) && !start.unit ? "casualty" : "move";
  /** @type {Values} */
  const values = { edit: first, unit: subject, changed: subject, who: subject, ...start };
  const rest = h("div", { class: "edit-fields" });
  const titles = Object.entries(forms).map(([key, { title }]) => /** @type {[string, string]} */ ([key, title]));
  const fields = [field("Edit", select(titles, first, { name: "edit" })), rest];
  const draw = () => fill(rest, ...forms[values.edit].fields(values));
  for (const element of fields) {
    element.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLSelectElement)) return;
      values[target.name] = target.value;
      if (DECIDING.includes(target.name)) draw();
    });
  }
  draw();
  return { fields, words: (/** @type {Values} */ sent) => forms[sent.edit].words(sent) };
}

/** @param {Review} review @param {Editable} editable @param {[string, string][]} groups @returns {Record<string, Edit>} */
function edits({ timeline, at, config }, { kinds, statuses, traits, markers, gives }, groups) {
  const units = new Map([...timeline.all("unit", at)].filter(([, unit]) => !unit.gone));
  const casualties = timeline.all("casualty", at);
  const sides = names(config.sides.map((side) => [side.id, side]));
  const places = names(Object.entries(config.places)).sort(([, a], [, b]) =>
    a.localeCompare(b, "en", { numeric: true }),
  );
  places.push(["off-map", "Off the map"]);
  const men = [...casualties].map(([id, man]) => /** @type {[string, string]} */ ([id, `${man.name} (${man.status})`]));
  const unit = (/** @type {Values} */ values) => pick("Unit", "unit", names(units), values);
  const spelling = "Keep my spelling, even if it is close to a name that the game already uses";
  const insist = h("label", { class: "tick" }, h("input", { type: "checkbox", name: "new" }), spelling);
  return {
    move: {
      title: "Move a unit",
      fields: (values) => [
        pick("Unit", "unit", [...groups, ...names(units)], values),
        pick("To", "place", places, values),
      ],
      words: ({ unit, place }) => ["move", unit, place],
    },
    change: {
      title: "Change a unit",
      fields: (values) => {
        const now = units.get(values.changed);
        const own = Object.entries(traits[values.changed] ?? {});
        const another = [
          text("Trait", "trait", "", { placeholder: "Such as pinned" }),
          text("Number or word, if it has one", "value", ""),
          insist,
        ];
        const rest = now && [
          text("Name", "name", now.name, { required: true }),
          text("Strength", "strength", String(now.strength), { type: "number", min: 0, required: true }),
          ...own.map(([trait, value]) => text(spoken(trait), `trait/${trait}`, spaced(value))),
          own.length > 0 && quiet("Empty a box to take that from the unit. In a list, put commas between the items."),
          h("details", {}, h("summary", {}, "Give it another trait"), h("div", { class: "edit-fields" }, ...another)),
        ];
        return [pick("Unit", "changed", names(units), values), ...(rest ?? [])];
      },
      words: (values) => {
        const { changed, name, strength, trait, value } = values;
        const own = Object.entries(traits[changed] ?? {}).filter(
          ([key, old]) => values[`trait/${key}`] !== spaced(old),
        );
        const settings = [
          name !== units.get(changed)?.name && `name=${name}`,
          ...own.map(([key]) => `${key}=${unspaced(values[`trait/${key}`]) || "none"}`),
          trait && `${slug(trait)}=${value || "yes"}`,
        ].filter(present);
        const stronger = Number(strength) !== units.get(changed)?.strength || settings.length === 0;
        return ["change", changed, ...settings, ...(stronger ? [`strength=${strength}`] : [])];
      },
    },
    place: {
      title: "Add a unit",
      fields: (values) => [
        text("Name", "name", "", { required: true }),
        pick("Side", "side", sides, values),
        pick("Kind", "kind", Object.entries(kinds), values),
        pick("Place", "place", places, values),
        text("Strength", "strength", "", { type: "number", min: 0, placeholder: "As usual for its kind" }),
      ],
      words: ({ name, side, kind, place, strength }) =>
        ["place", slug(name), side, kind, place, strength].filter(present),
    },
    ...(gives && {
      give: {
        title: "Give a unit to a side",
        fields: (values) => [unit(values), pick("Side", "side", sides, values)],
        words: ({ unit, side }) => ["give", unit, side],
      },
    }),
    remove: { title: "Remove a unit", fields: (values) => [unit(values)], words: ({ unit }) => ["remove", unit] },
    reveal: { title: "Reveal a unit", fields: (values) => [unit(values)], words: ({ unit }) => ["reveal", unit] },
    conceal: { title: "Hide a unit", fields: (values) => [unit(values)], words: ({ unit }) => ["conceal", unit] },
    allow: {
      title: "Allow an order that sight or range bars",
      fields: (values) => [unit(values), pick("May reach", "aim", [...names(units), ...places.slice(0, -1)], {})],
      words: ({ unit, aim }) => ["allow", unit, aim],
    },
    casualty: {
      title: "Add or change a casualty",
      fields: (values) => [
        pick("Casualty, or the unit that takes one", "who", [...men, ...names(units)], values),
        pick("State", "status", Object.entries(statuses), values),
        pick("Carried by", "carrier", names(units), {}, "No change"),
        pick("Or left at", "left", places, {}, "No change"),
      ],
      words: ({ who, status, carrier, left }) =>
        ["casualty", who, status, carrier && `carrier=${carrier}`, left && `place=${left}`].filter(present),
    },
    marker: {
      title: "Set a marker",
      fields: (values) => [
        pick(
          "Marker",
          "marker",
          Object.keys(markers).map((key) => [key, spoken(key)]),
          values,
          "A new marker",
        ),
        !values.marker && text("Name", "name", "", { required: true }),
        text("Value", "value", markers[values.marker] ?? "yes", { placeholder: "Empty, to take it away" }),
        pick("Place", "left", places, {}, "No change"),
        !values.marker && insist,
      ],
      words: ({ marker, name, value, left }) => ["marker", marker || slug(name), value || "none", left].filter(present),
    },
    points: {
      title: "Award points",
      fields: (values) => [
        pick("Side", "side", sides, values),
        text("Points (below 0 takes them away)", "points", "1", { type: "number", required: true }),
      ],
      words: ({ side, points }) => ["points", side, points],
    },
    "end-phase": { title: "End the phase", fields: () => [], words: () => ["end-phase"] },
    "end-game": { title: "End the game", fields: () => [], words: () => ["end-game"] },
  };
}

/**
 * A list to choose from. With no `blank`, a choice must be made.
 * @param {string} label @param {string} name @param {[string, string][]} choices @param {Values} values
 */
function pick(label, name, choices, values, blank = "") {
  const attributes = { name, required: !blank, "data-key": name };
  return field(label, select([["", blank || "Choose…"], ...choices], values[name] ?? "", attributes));
}

/** @param {string} label @param {string} name @param {string} value */
const text = (label, name, value, attributes = {}) => field(label, h("input", { name, value, ...attributes }));

/** @param {Iterable<[string, { name: string }]>} things @returns {[string, string][]} */
const names = (things) => [...things].map(([id, { name }]) => [id, name]);

/** @param {string | false} word @returns {word is string} */
const present = (word) => Boolean(word);

const LIST = /^\s*[\w-]+(\s*,\s*[\w-]+)+\s*$/;

/** A list of words as people write it. Any other value is left alone. @param {string} value */
const spaced = (value) => (LIST.test(value) ? unspaced(value).replaceAll(",", ", ") : value);

/** A list of words as an edit takes it. @param {string} value */
const unspaced = (value) => (LIST.test(value) ? value.replace(/\s/g, "") : value);

/** @param {string} name */
const slug = (name) => name.trim().toLowerCase().replace(/\s+/g, "-");

/** @param {string} word */
const spoken = (word) => word[0].toUpperCase() + word.slice(1).replace(/[-_]/g, " ");
