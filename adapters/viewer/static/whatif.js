/** The What if tab: many games played on from the cursor, and the game's turning points. */

/** @import { Forecasts, JobHandle } from "./dispute-types.js" */
/** @import { Review } from "./review.js" */
/** @import { TurningPoints, WhatIfResult } from "./types.js" */
import { button, changes, field, fill, form, h, quiet, select } from "./dom.js";
import { momentLink } from "./inspector.js";
import { follow, jobPath } from "./jobs.js";
import { orderBuilder } from "./order-builder.js";

/** @param {Review} review */
export function whatIf(review) {
  const [heading, start, outcome, search, turning] = [h("h3"), h("p"), h("div"), h("div"), h("div")];
  const element = h("div", { class: "whatif scrolls" });
  const show = (/** @type {JobHandle} */ job) =>
    review.attempt(async () => {
      const result = await follow(review, outcome, job);
      if (result) fill(outcome, ...showWhatIf(review, result, job));
    });
  const trying = review.source.send ? [heading, start, whatIfForm(review, show), outcome] : [];
  const parts = [...trying, h("h3", {}, "Turning points"), search, turning];
  /** The tokens of the jobs that have been shown. */
  const shown = new Set();

  const find = async (/** @type {JobHandle | Promise<JobHandle> | undefined} */ started) => {
    await review.attempt(async () => {
      const job = await started;
      shown.add(job?.token);
      if (job) await follow(review, search, job);
    });
    await review.attempt(load);
  };
  const load = async () => {
    const { view, source, snapshot, timeline } = review;
    /** @type {Forecasts} */
    const { refusal, whatif, swings, turning_points, found_at } = await (source.send?.("forecasts", view) ?? {});
    if (snapshot !== review.snapshot) return;
    if (refusal || !turning.isConnected) {
      fill(element, ...(refusal ? [h("p", {}, refusal)] : parts));
      // The order builder offers nothing until it is drawn while on the page.
      review.redraw();
    }
    const stale = turning_points && found_at < timeline.length;
    const label = stale ? "Find them again" : "Find the turning points";
    fill(
      turning,
      stale && h("p", { class: "warning" }, `These go up to event ${review.number(found_at)}. Play has gone on since.`),
      !turning_points && quiet("Bots play out the game from many points in it, to show where it was won and lost."),
      (stale || !turning_points) && button(label, () => find(source.send?.("swings", review.view, {}))),
      ...(turning_points ? showTurningPoints(review, turning_points) : []),
    );
    // A job that was begun before the page was loaded, or in another window.
    if (whatif && !outcome.hasChildNodes() && !shown.has(whatif.token) && shown.add(whatif.token)) show(whatif);
    if (swings && !shown.has(swings.token)) find(swings);
  };

  const [changed, turned] = [changes(), changes()];
  review.watch(() => {
    const { view, source, snapshot } = review;
    if (turned(view.side)) {
      for (const part of [outcome, search, turning]) fill(part);
      shown.clear();
    }
    if (!element.isConnected) return;
    const replaced = orderAtCursor(review);
    heading.textContent = replaced ? "In place of this order" : `Play on from event ${review.number(review.at)}`;
    start.textContent = review.timeline.rowAt(review.at).text;
    if (!changed(snapshot)) return;
    if (source.send) review.attempt(load);
    else {
      const known = source.turningPoints(view);
      fill(turning, ...(known ? showTurningPoints(review, known) : [quiet("None were worked out for this line.")]));
      fill(element, ...parts);
    }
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
  const choices = (names) => names.map((name) => [name, name]);
  const from = () => (orderAtCursor(review)?.n ?? review.at + 1) - 1;
  const start = (/** @type {Record<string, string>} */ { tries, games, bot }) => {
    const body = {
      at: from(),
      tries: tries.split("\n").map(builder.inWords).filter(Boolean),
      games: Number(games),
      bot,
    };
    return review.attempt(async () => show(await review.source.send?.("whatif", review.view, body)));
  };
  const orders = h("textarea", { name: "tries", rows: 3 });
  const builder = orderBuilder(review, orders, from);
  return form(
    start,
    field("Orders to try, one to a line (or none, to let the bot choose)", orders),
    builder.element,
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
function showWhatIf(review, { verdict, cautions, tried, rows, method }, job) {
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
  return [h("p", { class: "headline" }, verdict), ...warnings, h("div", { class: "wide" }, table), quiet(method)];
}

/** @param {Review} review @param {TurningPoints} turningPoints */
function showTurningPoints(review, { title, verdict, thumbnail, swings, method }) {
  const picture = h("div", { class: "curve" });
  picture.innerHTML = thumbnail;
  picture.addEventListener("click", (event) => {
    const n = /** @type {Element} */ (event.target).closest("[data-n]")?.getAttribute("data-n");
    event.preventDefault();
    if (n) review.inspect(Number(n));
  });
  const links = swings.map(({ n, text, change }, k) => momentLink(review, { n, text: `${k + 1}. ${change} ${text}` }));
  return [h("p", {}, verdict), h("h4", {}, title), picture, ...links, quiet(method)];
}
