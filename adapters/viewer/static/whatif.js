/** The What if tab: many games played on from the cursor. */

/** @import { Forecasts, JobHandle } from "./dispute-types.js" */
/** @import { Review } from "./review.js" */
/** @import { WhatIfResult } from "./types.js" */
import { botName } from "./bots.js";
import { button, changes, field, fill, form, h, quiet, select } from "./dom.js";
import { follow, jobPath } from "./jobs.js";
import { orderBuilder } from "./order-builder.js";
import { planBuilder } from "./plan-builder.js";

/** @param {Review} review */
export function whatIf(review) {
  const [heading, start, outcome] = [h("h3"), h("p"), h("div")];
  const element = h("div", { class: "whatif scrolls" });
  const show = (/** @type {JobHandle} */ job) =>
    review.attempt(async () => {
      const result = await follow(review, outcome, job);
      if (result) fill(outcome, ...showWhatIf(review, result, job));
    });
  const parts = [heading, start, whatIfForm(review, show), outcome];
  /** The tokens of the jobs that have been shown. */
  const shown = new Set();

  const load = async () => {
    const { view, source, snapshot } = review;
    /** @type {Forecasts} */
    const { refusal, whatif } = await (source.send?.("forecasts", view) ?? {});
    if (snapshot !== review.snapshot) return;
    if (refusal || !outcome.isConnected) {
      fill(element, ...(refusal ? [h("p", {}, refusal)] : parts));
      // The order builder offers nothing until it is drawn while on the page.
      review.redraw();
    }
    // A job that was begun before the page was loaded, or in another window.
    if (whatif && !outcome.hasChildNodes() && !shown.has(whatif.token) && shown.add(whatif.token)) show(whatif);
  };

  const [changed, turned] = [changes(), changes()];
  review.watch(() => {
    const { view, snapshot } = review;
    if (turned(view.side)) {
      fill(outcome);
      shown.clear();
    }
    if (!element.isConnected) return;
    const replaced = orderAtCursor(review);
    heading.textContent = replaced ? "In place of this order" : `Play on from event ${review.number(review.at)}`;
    start.textContent = review.timeline.rowAt(review.at).text;
    if (changed(snapshot)) review.attempt(load);
  });
  return element;
}

/** The order that the cursor is on, unless the cursor is at the open question. @param {Review} review */
function orderAtCursor({ timeline, at, atEnd }) {
  const row = timeline.rowAt(at);
  return row.kind === "order" && !atEnd ? row : null;
}

/** @param {Review} review @param {(job: JobHandle) => Promise<unknown>} show */
function whatIfForm(review, show) {
  /** @type {(names: string[]) => [string, string][]} */
  const choices = (names) => names.map((name) => [name, botName(name)]);
  const from = () => (orderAtCursor(review)?.n ?? review.at + 1) - 1;
  const start = (/** @type {Record<string, string>} */ { tries, games, bot }) => {
    const body = {
      at: from(),
      tries: [...tries.split("\n").map(builder.inWords).filter(Boolean), ...plans.tries()],
      games: Number(games),
      bot,
    };
    return review.attempt(async () => show(await review.source.send?.("whatif", review.view, body)));
  };
  const orders = h("textarea", { name: "tries", rows: 3 });
  const builder = orderBuilder(review, orders, from);
  const plans = planBuilder(review, from, orders, builder.inWords);
  return form(
    start,
    field("Orders to try, one to a line (or none, to let the bot choose)", orders),
    builder.element,
    plans.element,
    h(
      "div",
      { class: "pair" },
      field("Games each", h("input", { name: "games", type: "number", min: 1, value: 100, required: true })),
      field("Bot", select(choices(review.config.bots), "sensible", { name: "bot" })),
      h("button", { class: "primary" }, "Run"),
    ),
  );
}

/** @param {Review} review @param {WhatIfResult} outcome @param {JobHandle} job */
function showWhatIf(review, { verdict, cautions, tried, rows, plans, method }, job) {
  const keep = (/** @type {number} */ index) =>
    ["worst", "median", "best"].map((run) => button(run, () => review.write(jobPath(job, "/keep"), { index, run })));
  const table = h(
    "table",
    {},
    h("tr", {}, h("td"), ...tried.map((name) => h("th", { scope: "col" }, name))),
    ...rows.map(([title, ...figures]) =>
      h("tr", {}, h("th", { scope: "row" }, title), ...figures.map((figure) => h("td", {}, figure))),
    ),
    review.canWrite &&
      h(
        "tr",
        {},
        h("th", { scope: "row" }, "Keep as a branch"),
        ...tried.map((_, k) => h("td", {}, h("div", { class: "buttons small" }, ...keep(k)))),
      ),
  );
  const warnings = cautions.map((caution) => h("p", { class: "warning" }, caution));
  const outcomes = plans.flatMap((parts, k) =>
    parts.length > 0
      ? [h("h4", {}, tried[k]), h("ul", { class: "plan-outcomes" }, ...parts.map((part) => h("li", {}, part)))]
      : [],
  );
  return [
    h("p", { class: "headline" }, verdict),
    ...warnings,
    ...outcomes,
    h("div", { class: "wide" }, table),
    quiet(method),
  ];
}
