/** One mistake of a review, in the panel of orders: what was played and what was better, or a retry and its rating. */

/** @import { Advice, Mistake } from "./analysis-types.js" */
/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
/** @import { Player } from "./timeline.js" */
/** @import { Question } from "./types.js" */
import { button, fill, h, iconButton, quiet } from "./dom.js";
import { orderLine } from "./drawn-orders.js";
import { follow, jobPath } from "./jobs.js";
import { seat } from "./viewpoint.js";

/** The better line is the middle one of so many generated games. */
const BETTER_GAMES = 15;

export class MistakeCard {
  element = h("div", { class: "mistake" });
  /** @type {Mistake | null} */ #mistake = null;
  /** Whether the better order is on show. */
  #answered = false;
  /** Whether it was opened to be retried, as the next one then is. */
  #retrying = false;
  /** @type {Advice | null} */ #rating = null;
  /** A job's progress. Emptying it gives the job up. */
  #working = h("div");
  /** @type {Review} */ #review;
  /** @type {Orders} */ #orders;
  /** @type {Player} */ #player;

  /** @param {Review} review @param {Orders} orders @param {Player} player */
  constructor(review, orders, player) {
    [this.#review, this.#orders, this.#player] = [review, orders, player];
    review.watch(() => {
      if (!this.chosen) fill(this.#working);
      else if (!review.analysis.found?.mistakes.includes(this.chosen)) orders.present(null);
    });
  }

  /** The mistake that is open. Moving the cursor closes it. */
  get chosen() {
    return this.#orders.card === this ? this.#mistake : null;
  }

  /** @param {Mistake} mistake */
  show(mistake) {
    this.#open(mistake, true, null);
  }

  /** Ask for another order in its place, and keep the better one back. @param {Mistake} mistake */
  retry(mistake) {
    return this.#review.attempt(async () => this.#open(mistake, false, await this.#question(mistake, "")));
  }

  /**
   * Take the words of an order so far. Gives the next question, or null once the order has gone to be rated.
   * @param {string} words @param {Question} asked
   */
  async answer(words, asked) {
    const next = await this.#question(/** @type {Mistake} */ (this.#mistake), words);
    if (!next && this.#orders.question === asked) this.rate(words);
    return next;
  }

  /** The bot finishes an order that is not whole. @param {string} words */
  async rate(words) {
    const mistake = /** @type {Mistake} */ (this.#mistake);
    const rated = await this.#review.attempt(() => this.#rate(mistake, words));
    if (!rated && this.chosen === mistake) await this.retry(mistake);
  }

  /** @param {Mistake} mistake @param {string} words @returns {Promise<Question | null>} */
  async #question({ at }, words) {
    const { source, view } = this.#review;
    return (await source.send?.(`retry?${new URLSearchParams({ at: String(at), words })}`, view))?.question;
  }

  /** @param {Mistake} mistake @param {string} words */
  async #rate({ at, better }, words) {
    this.#draw(null);
    const done = await this.#work("Bots are playing your order out…", "rating", { at, words, better: better.words });
    if (!done) return;
    this.#rating = done.result;
    this.#answered = done.result.verdict === "best";
    this.#draw(null);
  }

  /** Keep a typical game from the better order as a branch, and play it through. @param {Mistake} mistake */
  async #playBetter({ at, played, better }) {
    const [review, tries] = [this.#review, [played.words, better.words]];
    const done = await this.#work("Bots are playing on from it…", "whatif", { at, tries, games: BETTER_GAMES });
    const run = { index: 1, run: "median", stem: "better" };
    const kept = done && (await review.write(jobPath(done.handle, "/keep"), run));
    if (!kept) return;
    review.seek(at);
    review.notify(`This is the branch ${kept.branch}: the better order, and then a typical game between bots.`);
    this.#player.toggle();
  }

  /** Run a job. It gives null if the card has moved on. @param {string} doing @param {string} path @param {object} body */
  async #work(doing, path, body) {
    const [review, output] = [this.#review, h("div")];
    const shown = h("div", {}, h("p", { role: "status" }, doing), output);
    fill(this.#working, shown);
    try {
      const handle = await review.source.send?.(path, review.view, body);
      const result = await follow(review, output, handle, () => this.#working.contains(shown) || fill(output));
      return result && this.#working.contains(shown) ? { handle, result } : null;
    } finally {
      shown.remove();
    }
  }

  /** @param {Mistake} mistake @param {boolean} answered @param {Question | null} question */
  #open(mistake, answered, question) {
    if (this.#player.playing) this.#player.toggle();
    this.#review.subject = null;
    this.#review.seek(mistake.at);
    [this.#mistake, this.#answered, this.#retrying, this.#rating] = [mistake, answered, !answered, null];
    this.#draw(question);
    this.#orders.element.focus({ preventScroll: true });
    document.querySelector(".map-panel")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Question | null} question */
  #draw(question) {
    const [review, mistake, rating] = [this.#review, /** @type {Mistake} */ (this.#mistake), this.#rating];
    const all = review.analysis.found?.mistakes ?? [];
    const another = rating && rating.order.words !== mistake.better.words ? [rating.order] : [];
    const drawn = [mistake.played, ...another, ...(this.#answered ? [mistake.better] : [])];
    const close = iconButton("close", "Close the mistake (Esc)", () => this.#orders.present(null));
    fill(this.#working);
    fill(
      this.element,
      h("header", {}, h("h2", {}, `Mistake ${all.indexOf(mistake) + 1} of ${all.length}`), close),
      h("p", { class: "cost" }, `${mistake.heading}.`),
      mistake.repeats && quiet(mistake.repeats),
      !question && mistake.question && quiet(mistake.question),
      ...drawn.map(orderLine),
      rating && h("p", { class: `rating ${rating.verdict}`, role: "alert" }, rating.text),
      this.#working,
      h("div", { class: "buttons small" }, ...this.#buttons(mistake, all[all.indexOf(mistake) + 1], question !== null)),
      ...(this.#answered ? [mistake.gain, ...mistake.objectives].map(quiet) : []),
      question && quiet("Find a better order. It is only rated: nothing is written to the game."),
    );
    this.#orders.present(this, question, drawn);
  }

  /** @param {Mistake} mistake @param {Mistake | undefined} next @param {boolean} asking */
  #buttons(mistake, next, asking) {
    const review = this.#review;
    const reveal = () => {
      this.#answered = true;
      this.#draw(null);
    };
    const playBetter = () => review.attempt(() => this.#playBetter(mistake));
    return [
      review.source.send && !asking && button(this.#rating ? "Try again" : "Retry", () => this.retry(mistake)),
      !this.#answered && button("Show the better order", reveal),
      this.#answered && review.canWrite && !seat && button("Play the better line", playBetter),
      next && button("Next mistake", () => (this.#retrying ? this.retry(next) : this.show(next))),
    ];
  }
}
