/** Who plays each side, who rolls its dice, and the standing answers. They are kept with the game. */

/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
/** @import { Question, Settings } from "./types.js" */
import { botName } from "./bots.js";
import { DICE } from "./dice.js";
import { dialog, openWith } from "./dialog.js";
import { field, form, h, quiet, select } from "./dom.js";
import { seat } from "./viewpoint.js";

/** @type {[string, string][]} */
const HOW_FAR = [
  ["end", "They stay seated, and play to the end"],
  ["turn", "They play one turn, and hand the game back"],
];

/** @param {Review} review @param {Orders} orders */
export const tableSettings = (review, orders) => openWith(review, "settings", (now) => open(review, orders, now));

/** @param {Review} review @param {Orders} orders @param {Settings} now */
function open(review, orders, now) {
  const { only, bots: kinds } = review.config;
  const sides = review.config.sides.filter((side) => !seat && (!only || side.id === only || side.automatic));
  const seats = sides.filter((side) => !side.automatic);
  /** @type {[string, string][]} */
  const players = [["none", "A person"]];
  for (const bot of kinds) players.push([bot, botName(bot)]);

  const save = (/** @type {Record<string, string>} */ values) => {
    const chosen = (/** @type {"dice" | "bots"} */ setting) =>
      sides.map(({ id }) => [id, values[`${setting}/${id}`]]).filter(([, value]) => value);
    const changed = (/** @type {"dice" | "bots"} */ setting) =>
      Object.fromEntries(chosen(setting).filter(([id, value]) => value !== (now[setting][id] ?? "none")));
    if (values.far === "turn") return orders.write("auto", { seats: Object.fromEntries(chosen("bots")), turns: 1 });
    const drop = now.standing.map(({ id }) => id).filter((id) => !values[`keep/${id}`]);
    return orders.write("settings", { dice: changed("dice"), bots: changed("bots"), drop });
  };
  const lists = seats.map(({ id }) => select(players, now.bots[id] ?? "none", { name: `bots/${id}` }));
  const rows = sides.flatMap((side) => [
    side.automatic
      ? field(`${side.name}: player`, select([["", "The rules"]], "", { disabled: true }))
      : field(`${side.name}: player`, lists[seats.indexOf(side)]),
    field(`${side.name}: dice`, select(DICE, now.dice[side.id], { name: `dice/${side.id}` })),
  ]);
  const far = select(HOW_FAR, "end", { name: "far" });
  const allBots = field("Bots have every side", far);
  const showFar = () => {
    far.disabled = Boolean(only) || lists.some((list) => list.value === "none");
    allBots.hidden = far.disabled;
  };
  const standing = now.standing.map(({ id, text }) =>
    h("label", { class: "choice" }, h("input", { type: "checkbox", name: `keep/${id}`, checked: true }), text),
  );
  showFar();
  dialog(
    review,
    seat ? "Standing answers" : "Bots and dice",
    "Play on",
    save,
    h("div", { class: "edit-fields", onchange: showFar }, ...rows),
    allBots,
    standing.length > 0 && quiet("Standing answers. Untick one to be asked again."),
    seat && standing.length === 0 && quiet("You have none. Give one under a question, with “Always answer this way”."),
    ...standing,
  );
}

/** Offers to answer this question, and those like it, without asking. @param {Orders} orders @param {Question} question */
export function standingAnswer(orders, { standing, unit }) {
  /** @type {Map<string, string>[]} */
  const [people, replies] = [new Map(), new Map()];
  for (const [words, text] of Object.entries(standing)) {
    const [space, colon] = [words.indexOf(" "), text.lastIndexOf(": ")];
    people.set(words.slice(0, space), text.slice(0, colon));
    replies.set(words.slice(space + 1), text.slice(colon + 2));
  }
  const list = (/** @type {string} */ name, /** @type {Map<string, string>} */ choices, chosen = "") =>
    select(choices.size > 1 ? [["", "Choose…"], ...choices] : [...choices], chosen, { name, required: true });
  const choice = form(
    ({ who, reply }) => orders.ready() && orders.write("settings", { standing: [`${who} ${reply}`] }),
    field("Who", list("who", people, unit ?? "")),
    field("Answer", list("reply", replies)),
    h("button", {}, "Stop asking"),
  );
  const ontoggle = () => choice.scrollIntoView({ block: "nearest" });
  const summary = h("summary", {}, "Always answer this way");
  return people.size > 0 && h("details", { class: "standing", ontoggle }, summary, choice);
}
