/** What bots have found in the line and view on show: a finished review, or the progress of one. */

/** @import { ReviewState } from "./analysis-types.js" */
/** @import { JobHandle } from "./dispute-types.js" */
/** @import { Review } from "./review.js" */
import { changes, fill, h } from "./dom.js";
import { follow } from "./jobs.js";
import { seat } from "./viewpoint.js";

/** @type {ReviewState} */
const NOT_YET = {
  refusal: "A review must wait until the game is over.",
  under_way: null,
  analysis: null,
  undone: false,
};

export class Analysis {
  /** @type {ReviewState | null} It is null while it loads. */ state = null;
  /** Whether the curve takes the place of the score and the losses on the timeline. */
  charted = true;
  progress = h("div");
  /** @type {string | null} The token of the job whose progress is on show. */ #followed = null;
  #loads = 0;
  #review;

  /** @param {Review} review */
  constructor(review) {
    this.#review = review;
    const another = changes();
    review.watch(() => {
      const { view, snapshot } = review;
      if (!another(view.branch, view.side, snapshot.stream, this.#barred)) return;
      [this.state, this.#followed] = [null, null];
      fill(this.progress);
      review.attempt(() => this.load());
    });
  }

  get found() {
    return this.state?.analysis ?? null;
  }

  /** A review that is under way shows its first curve, unless an earlier one has a better. */
  get curve() {
    return (this.charted && (this.found ?? this.state?.under_way)?.curve) || null;
  }

  /** Whether this window may set bots to work on the game. */
  get canStart() {
    return this.#review.source.send !== null && !seat && this.state?.refusal === null;
  }

  /** A seat would be looking ahead. */
  get #barred() {
    const { timeline } = this.#review;
    return seat !== null && !timeline.one("clock", "now", timeline.length)?.result;
  }

  async load() {
    const [review, turn] = [this.#review, ++this.#loads];
    const state = await (this.#barred ? NOT_YET : review.source.analysis(review.view));
    if (turn !== this.#loads) return;
    if (JSON.stringify(state) !== JSON.stringify(this.state)) {
      // What is open of a review stays open, for as long as it is the same review.
      if (JSON.stringify(state.analysis) === JSON.stringify(this.found)) state.analysis = this.found;
      this.state = state;
      review.redraw();
    }
    if (state.under_way && !seat) this.#follow(state.under_way.handle);
  }

  /** @param {number} games */
  async start(games) {
    const review = this.#review;
    this.charted = true;
    await review.attempt(async () => this.#follow(await review.source.send?.("review", review.view, { games })));
  }

  /** @param {JobHandle} handle */
  async #follow(handle) {
    if (this.#followed === handle.token) return;
    this.#followed = handle.token;
    const review = this.#review;
    const untilFirstCurve = () => this.state?.under_way?.curve.length || this.load();
    await review.attempt(() => follow(review, this.progress, handle, untilFirstCurve));
    if (this.#followed !== handle.token) return;
    await review.attempt(() => this.load());
    this.#followed = null;
  }
}
