/** The Review tab: starting a review, and all that it found, in words. */

/** @import { AnalysisData, Finding, Mistake, Size } from "./analysis-types.js" */
/** @import { MistakeCard } from "./mistake-card.js" */
/** @import { Review } from "./review.js" */
import { button, changes, fill, h, quiet } from "./dom.js";
import { roughly } from "./jobs.js";
import { findingSign, mistakeSign } from "./timeline-marks.js";

const ABOUT =
  "Bots play the game out from many points in it, to find each side's mistakes and to tell the plan from the dice.";
const FORESEEN =
  "Where the bots would make the same mistake, the curve falls earlier, once the game is heading for it.";
const SIZES = "A quick review finds only large blunders. You can go on using the page, or close it, while one runs.";

/** @param {Review} review @param {MistakeCard} card */
export function analysisTab(review, card) {
  const { analysis } = review;
  const element = h("div", { class: "analysis scrolls" });
  /** @type {Size[]} */
  let sizes = [];
  const [opened, changed, measured] = [changes(), changes(), changes()];
  const measure = async () => {
    sizes = await review.source.send?.("review/sizes", review.view);
    review.redraw();
  };

  review.watch(() => {
    const { state, found, canStart } = analysis;
    // A review may have been made in another window.
    if (opened(element.isConnected) && element.isConnected && state) review.attempt(() => analysis.load());
    if (!element.isConnected) return;
    if (canStart && measured()) review.attempt(measure);
    const movedOn = found !== null && found.length < review.timeline.length;
    if (!changed(state, sizes, movedOn, card.chosen)) return;
    if (!state || state.refusal) return fill(element, h("p", {}, state?.refusal));
    const starting = canStart && !state.under_way && starter(review, sizes);
    const warning = (/** @type {string} */ text) => h("p", { class: "warning" }, text);
    fill(
      element,
      movedOn && warning(`This review goes up to event ${review.number(found.length)}. Play has gone on since.`),
      state.undone && warning("The last review was of play that has since been taken back."),
      !found && h("p", {}, canStart ? ABOUT : nothingYet(review)),
      state.under_way && canStart && h("h3", {}, "Reviewing"),
      analysis.progress,
      (!found || movedOn) && starting,
      ...(found ? [verdict(found), ...found.cautions.map(warning), ...findings(review, card, found)] : []),
      found && !movedOn && starting && h("h3", {}, "Review again"),
      found && !movedOn && starting,
    );
  });
  return element;
}

/** @param {Review} review */
function nothingYet({ source, analysis }) {
  if (!source.send) return "This report was written with no review of this line.";
  return analysis.state?.under_way ? "The umpire's review is under way." : "The umpire has not made a review yet.";
}

/** @param {Review} review @param {Size[]} sizes */
function starter({ analysis }, sizes) {
  if (sizes.length === 0) return quiet("Timing the bots…");
  const buttons = sizes.map(({ name, games, seconds }) => {
    const element = button(name, () => analysis.start(games), { "data-key": name });
    element.append(h("small", {}, roughly(seconds)));
    return element;
  });
  return h("div", { class: "sizes" }, ...buttons, quiet(SIZES));
}

/** @param {AnalysisData} found */
const verdict = ({ headline, verdict }) =>
  h("div", { role: "status" }, headline && h("p", { class: "headline" }, headline), h("p", {}, verdict));

/** @param {Review} review @param {MistakeCard} card @param {AnalysisData} found */
function findings(review, card, { mistakes, no_mistakes, ledger, sections, method, curve }) {
  const rows = ledger.map(([name, figure]) => h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, figure)));
  const practise = button("Retry the mistakes", () => card.retry(mistakes[0]), { class: "primary", "data-key": "all" });
  const onchange = () => {
    review.analysis.charted = !review.analysis.charted;
    review.redraw();
  };
  const tick = h("input", { type: "checkbox", checked: review.analysis.charted, onchange, "data-key": "charted" });
  return [
    (mistakes.length > 0 || no_mistakes) && h("h3", {}, "Mistakes"),
    mistakes.length === 0 && no_mistakes && h("p", {}, no_mistakes),
    mistakes.length > 0 && review.source.send && h("div", { class: "buttons" }, practise),
    ...mistakes.map((mistake, k) => mistakeLine(review, card, mistake, k)),
    mistakes.length > 0 && quiet(FORESEEN),
    rows.length > 0 && h("h3", {}, "The ledger: where the points went"),
    rows.length > 0 && h("table", { class: "ledger" }, ...rows),
    ...sections.flatMap(({ title, items }) => [h("h3", {}, title), ...items.map((item) => findingLine(review, item))]),
    h("h3", {}, "About this review"),
    quiet(method),
    curve.length > 0 && h("label", { class: "choice" }, tick, "Show the expected result on the timeline"),
  ];
}

/** The better order is not told here, so that it can still be looked for. @param {Review} review @param {MistakeCard} card @param {Mistake} mistake @param {number} k */
function mistakeLine(review, card, mistake, k) {
  const line = button(mistakeSign(review, mistake, k), () => card.show(mistake), {
    class: "entry finding",
    "data-key": `mistake ${k}`,
    "aria-current": mistake === card.chosen && "true",
  });
  const text = words(mistake.heading, mistake.played.text);
  if (mistake.repeats) text.append(h("small", {}, "Not charged again in the ledger."));
  line.append(text, number(review, mistake.n));
  return line;
}

/** @param {Review} review @param {Finding} finding */
function findingLine(review, { n, heading, text, mark }) {
  if (n === null) return h("p", { class: "entry finding" }, words(heading, text));
  const line = button(mark && findingSign(mark), () => review.inspect(n), { class: "entry finding" });
  line.append(words(heading, text), number(review, n));
  return line;
}

/** @param {string} heading @param {string} text */
const words = (heading, text) => h("span", { class: "text" }, h("b", {}, heading), " ", text);

/** @param {Review} review @param {number} n */
const number = (review, n) => h("span", { class: "number" }, String(review.number(n)));
