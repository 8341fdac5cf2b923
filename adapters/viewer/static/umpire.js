/** What the game master can do besides answering: give sides to bots, undo, and edit the table. */

/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
import { authorField, dialog } from "./dialog.js";
import { button, field, h, quiet, select } from "./dom.js";

/** @type {Record<string, string>} */
let lastChosen = {};

/** @param {Review} review @param {Orders} orders */
export function tableTools(review, orders) {
  const back = button("Undo", () => undo(review), { "data-key": "undo" });
  const edit = button("Umpire", () => editTable(review), { "data-key": "umpire" });
  const bots = button("Bots", () => chooseBots(review, orders), { "data-key": "bots" });
  review.watch(() => {
    const names = Object.keys(orders.bots).map((side) => review.side(side)?.name);
    bots.textContent = names.length > 0 ? `Bot: ${names.join(", ")}` : "Bots";
    bots.hidden = !review.snapshot.question;
    for (const umpires of [back, edit]) umpires.hidden = review.view.side !== null;
  });
  return h("div", { class: "buttons small tools" }, back, bots, edit);
}

/** @param {Review} review */
function undo(review) {
  dialog(
    review,
    "Undo the last order",
    "Undo",
    (values) => review.write("undo", values),
    quiet("Nothing is lost: the line that you leave is kept as a branch."),
    field("Reason (needed if dice were rolled since)", h("input", { name: "reason" })),
    authorField(),
  );
}

/** @param {Review} review @param {Orders} orders */
function chooseBots(review, orders) {
  const { only } = review.config;
  const sides = review.config.sides.filter((side) => !side.automatic && (!only || side.id === only));
  const players = ["", ...review.config.bots].map(
    (bot) => /** @type {[string, string]} */ ([bot, bot ? `The ${bot} bot` : "A person"]),
  );
  const apply = async (/** @type {Record<string, string>} */ values) => {
    const seats = Object.fromEntries(Object.entries(values).filter(([, bot]) => bot));
    const everyone = Object.keys(seats).length === sides.length;
    lastChosen = seats;
    orders.bots = everyone ? {} : seats;
    return review.write("auto", { seats, turns: everyone ? 1 : null });
  };
  dialog(
    review,
    "Who plays each side?",
    "Play on",
    apply,
    ...sides.map((side) => field(side.name, select(players, lastChosen[side.id] ?? "", { name: side.id }))),
    quiet(
      "A bot answers for its side from now on. If bots have every side, they play one turn and hand the game back.",
    ),
  );
}

/** @param {Review} review */
function editTable(review) {
  const { timeline, at, config, subject } = review;
  const words = h("input", { name: "words", required: true, value: subject ? `move ${subject} ` : "" });
  const add = (/** @type {string} */ text) => {
    words.value = text;
    words.focus();
  };
  const usage = config.edits.map((edit) => button(edit, () => add(`${edit.split(" ")[0]} `), { class: "usage" }));
  const picker = (/** @type {string} */ label, /** @type {[string, { name: string }][]} */ things) => {
    const names = things.map(([id, { name }]) => /** @type {[string, string]} */ ([id, name]));
    const list = select([["", label], ...names], "", { "aria-label": label });
    list.addEventListener("change", () => {
      add(`${words.value.trimEnd()} ${list.value} `);
      list.value = "";
    });
    return list;
  };
  dialog(
    review,
    "Edit the table",
    "Make the edit",
    (values) => review.write("umpire", values),
    field("Edit", words),
    h(
      "div",
      { class: "buttons" },
      picker(
        "Add a unit…",
        [...timeline.all("unit", at)].filter(([, unit]) => !unit.gone),
      ),
      picker("Add a place…", Object.entries(config.places)),
      picker("Add a casualty…", [...timeline.all("casualty", at)]),
    ),
    h("div", { class: "usages" }, ...usage),
    h("label", { class: "tick" }, h("input", { type: "checkbox", name: "new" }), "The name is new, and no misspelling"),
    field("Reason, for the log", h("input", { name: "reason", required: true })),
    authorField(),
  );
}
