/** The What if tab: many games played on from the cursor, and the game's turning points. */

/** @import { Review } from "./review.js" */
/** @import { TurningPoints, JobStatus, WhatIfResult } from "./types.js" */
import { button, changes, field, fill, form, h, quiet, select } from "./dom.js";
import { momentLink } from "./inspector.js";
import { orderBuilder } from "./order-builder.js";

const POLL_MILLISECONDS = 300;

/** @param {Review} review */
export function whatIf(review) {
  const [outcome, turning] = [h("div"), h("div")];
  const heading = h("h3");
  const element = h("div", { class: "whatif scrolls" });
  const turningPoints = h("h3", {}, "Turning points");
  if (review.source.send) element.append(heading, whatIfForm(review, outcome), outcome);
  element.append(turningPoints, turning);

  const [changed, turned] = [changes(), changes()];
  review.watch(() => {
    heading.textContent = `Play on from event ${review.at}`;
    const { view, source, snapshot } = review;
    if (turned(view.side)) fill(outcome);
    if (!changed(snapshot.stream, view.side)) return;
    const known = source.turningPoints(view);
    const estimate = () => run(review, turning, "swings", {}, (found) => showTurningPoints(review, found), offer);
    /** @type {HTMLElement[]} */
    const offer = [
      quiet("Bots play out the rest of the game from many points in it, to show where it was won and lost."),
      button("Find the turning points", estimate),
    ];
    fill(
      turning,
      ...(known
        ? showTurningPoints(review, known)
        : source.send
          ? offer
          : [quiet("None were worked out for this line.")]),
    );
  });
  return element;
}

/** @param {Review} review @param {HTMLElement} output */
function whatIfForm(review, output) {
  /** @type {(names: string[]) => [string, string][]} */
  const choices = (names) => names.map((name) => [name, name]);
  const start = (/** @type {Record<string, string>} */ { tries, games, bot }) => {
    const body = { at: review.at, tries: tries.split("\n").filter((line) => line.trim()), games: Number(games), bot };
    return run(review, output, "whatif", body, (outcome, job) => showWhatIf(review, outcome, job), []);
  };
  const orders = h("textarea", { name: "tries", rows: 3 });
  return form(
    start,
    field("Orders to try, one to a line (or none, to let the bot choose)", orders),
    orderBuilder(review, orders),
    h(
      "div",
      { class: "pair" },
      field("Games each", h("input", { name: "games", type: "number", min: 1, value: 100, required: true })),
      field("Bot", select(choices(review.config.bots), "sensible", { name: "bot" })),
      h("button", { class: "primary" }, "Run"),
    ),
  );
}

/**
 * Start a job on the server, and show its progress and then its result.
 * @param {Review} review @param {HTMLElement} output @param {string} path @param {object} body
 * @param {(result: any, job: string) => HTMLElement[]} show
 * @param {HTMLElement[]} otherwise What to put back if it is refused.
 */
async function run(review, output, path, body, show, otherwise) {
  const { view, source } = review;
  const bar = h("progress", { "aria-label": "Games played" });
  const finished = await review.attempt(async () => {
    const address = `jobs/${(await source.send?.(path, view, body))?.job}`;
    const stop = () => review.attempt(async () => source.send?.(`${address}/stop`, view, {}));
    fill(output, h("div", { class: "buttons" }, bar, button("Stop", stop)));
    /** @type {JobStatus} */
    let job;
    do {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      job = await source.send?.(address, view);
      if (job.done) Object.assign(bar, { max: job.total, value: job.done });
    } while (job.running);
    if (job.error) throw new Error(job.error);
    if (output.contains(bar)) fill(output, ...show(job.result, address));
  });
  if (!finished && output.contains(bar)) fill(output, ...otherwise);
}

/** @param {Review} review @param {WhatIfResult} outcome @param {string} job */
function showWhatIf(review, { verdict, cautions, tried, rows, method }, job) {
  const keep = (/** @type {number} */ index) =>
    ["worst", "median", "best"].map((run) => button(run, () => review.write(`${job}/keep`, { index, run })));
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
