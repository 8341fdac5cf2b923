/** Why the event at the cursor happened, or the story of the unit that was clicked. */

/** @import { Review } from "./review.js" */
/** @import { Moment, Why } from "./types.js" */
import { stackOf } from "./board.js";
import { canCorrect, correct } from "./correction.js";
import { dice, outcomes, ruleText } from "./dice.js";
import { button, changes, drawing, fill, h, iconButton, quiet, reveal } from "./dom.js";
import { entry } from "./log.js";
import { hasStrength } from "./rosters.js";
import { noteCard, noteButtons } from "./notes.js";
import { readingNote } from "./readings.js";
import { canTryValues, tryValue } from "./rule-values.js";

const STORY_LINES = 200;
const CHAIN_LINES = 12;

/** @param {Review} review */
export function inspector(review) {
  const element = h("section", { class: "inspector scrolls", "aria-label": "Details" });
  const [changed, turned, buttons] = [changes(), changes(), noteButtons(review)];
  let waiting = 0;

  review.watch(() => {
    const { timeline, at, subject, snapshot, view } = review;
    const row = timeline.rowAt(at);
    if (!changed(row, subject, snapshot) || review.projector) return;
    clearTimeout(waiting);
    // Where the orders and this panel scroll as one, the part that was asked for comes to the top.
    const both = element.parentElement;
    if (turned(subject, review.atEnd, snapshot))
      requestAnimationFrame(() => both?.scrollTo(0, subject ? element.offsetTop : 0));
    if (subject) {
      fill(element, ...story(review, subject));
      const current = element.querySelector("[aria-current]");
      if (current) reveal(element, current);
      return;
    }
    const reasons = h("div", { class: "why" });
    const notes = review.notesOn(row);
    fill(
      element,
      h("h2", {}, `Why: event ${row.n}`),
      h("p", { class: "headline" }, row.text),
      ...notes.map((note) => noteCard(review, note)),
      canCorrect(review, row) &&
        h(
          "div",
          { class: "buttons" },
          button("Correct this", () => correct(review, row)),
        ),
      buttons,
      row.kind === "start" ? briefing(review) : reasons,
    );
    // While the cursor is being dragged, only the place where it comes to rest is looked up.
    const explain = () =>
      review.source.why(view, row.n).then(
        (why) => fill(reasons, ...explanation(review, row.n, why)),
        (error) => fill(reasons, quiet(`This could not be looked up. ${error.message}`), button("Try again", explain)),
      );
    waiting = setTimeout(explain, 60);
  });
  return element;
}

/** A link to another event. @param {Review} review @param {Moment} moment */
function momentLink(review, { n, text }) {
  const link = button(h("span", { class: "text" }, text), () => review.inspect(n), { class: "entry" });
  link.append(h("span", { class: "number" }, String(n)));
  return link;
}

/** @param {Review} review @param {number} first The first event of the row. @param {Why} why */
function explanation(review, first, { causes, roll, table, rules, readings, reading_ids, followed, giver }) {
  const links = (/** @type {Moment[]} */ moments) =>
    h("ol", { class: "chain" }, ...moments.map((moment) => h("li", {}, momentLink(review, moment))));
  const chain = (/** @type {string} */ title, /** @type {Moment[]} */ moments) => {
    const rest = moments.slice(CHAIN_LINES);
    const more = rest.length > 0 && h("details", {}, h("summary", {}, `${rest.length} more`), links(rest));
    return moments.length > 0 && h("div", {}, h("h3", {}, title), links(moments.slice(0, CHAIN_LINES)), more);
  };
  const rows = [...causes.map(({ n }) => n), first].map((n) => review.timeline.rowAt(n));
  const rolled = rows.findLast((row) => row.kind === "roll");
  const fromEarlierRoll = roll && rolled && rolled.n < first && canCorrect(review, rolled);
  return [
    giver && h("p", { class: "quiet" }, `${giver} gave the order.`),
    roll && h("div", { class: "roll" }, dice(roll), h("ul", {}, ...roll.facts.map((fact) => h("li", {}, fact)))),
    fromEarlierRoll &&
      h(
        "div",
        { class: "buttons small" },
        button("Correct the roll", () => correct(review, rolled)),
      ),
    outcomes(table),
    chain(
      "What led to it",
      causes.filter((cause) => cause.n < first),
    ),
    chain("What followed", followed),
    ...rules.map((rule) => ruleText(rule, !review.config.imported)),
    ...readings.map((text, k) => readingNote(review, reading_ids[k], text)),
    rules.length > 0 &&
      canTryValues(review) &&
      h(
        "div",
        { class: "buttons small" },
        button("Try another number", () => tryValue(review, rules[0].title)),
      ),
  ];
}

/** @param {Review} review */
function briefing({ config }) {
  const missions = config.sides.filter((side) => side.mission);
  return h(
    "div",
    { class: "briefing" },
    h("p", {}, config.briefing),
    ...missions.map((side) => h("p", {}, h("b", {}, `${side.name}: `), side.mission)),
    quiet(config.credit),
  );
}

/** @param {Review} review @param {string} id */
function story(review, id) {
  const { timeline, at } = review;
  const [unit, man] = [timeline.one("unit", id, at), timeline.one("casualty", id, at)];
  const piece = timeline.one("piece", `unit/${id}`, at);
  const facts = unit
    ? [unit.kind, hasStrength(review, unit) && `strength ${unit.strength}`, unit.where, unit.traits]
    : [man?.status ?? "Not in the game at this point", man?.where];
  const others = [...timeline.all("piece", at)].filter(
    ([key, other]) => piece?.place && stackOf(other) === stackOf(piece) && other !== piece && key.startsWith("unit/"),
  );
  const rows = timeline.rows.filter((row) => row.about.includes(id));
  const now = rows.findLastIndex((row) => row.n <= at);
  const first = Math.max(now - STORY_LINES / 2, 0);
  let turn = -1;
  const lines = rows.slice(first, first + STORY_LINES).flatMap((row) => {
    const line = entry(review, row, () => review.seek(row.end));
    line.classList.toggle("ahead", row.n > at);
    if (row === rows[now]) line.ariaCurrent = "true";
    const previous = turn;
    turn = timeline.one("clock", "now", row.n)?.turn ?? 0;
    return [turn !== previous && h("h3", {}, turn ? `Turn ${turn}` : "Set-up"), line];
  });
  const stack = others.map(([key, other]) =>
    button(drawing(timeline.drawings[other.svg]), () => review.select(key.slice("unit/".length)), {
      title: other.title,
    }),
  );
  return [
    h(
      "header",
      { class: "subject" },
      piece && drawing(timeline.drawings[piece.svg]),
      h("div", {}, h("h3", {}, (unit ?? man)?.name ?? id), quiet(facts.filter(Boolean).join(" · "))),
      iconButton("close", "Close the story (Esc)", () => review.select(null)),
      stack.length > 0 && h("div", { class: "tray" }, h("span", {}, "Also here"), ...stack),
    ),
    ...lines,
  ];
}
