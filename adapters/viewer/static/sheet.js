/** A modal dialog that writes nothing to a line of play, and the place in one where a result is told. */

/** @import { Child } from "./dom.js" */
import { fill, h, iconButton } from "./dom.js";

/**
 * As `Result` in adapters/web/results.py.
 * @typedef {{ ok: boolean, verdict: string, details?: string[], cautions?: string[], receipt?: string,
 *   folded?: string[], game?: string, scenario?: string, choices?: string[] }} Result
 */

/** @param {string} title @param {Child[]} contents */
export function sheet(title, ...contents) {
  const close = iconButton("close", "Close", () => element.close());
  const heading = h("div", { class: "heading" }, h("h2", {}, title), close);
  const element = h("dialog", { class: "sheet", "aria-label": title }, heading, ...contents);
  element.addEventListener("close", () => element.remove());
  // The viewer's keys would otherwise act on the game behind it.
  element.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(element);
  element.showModal();
  return element;
}

/** Does one piece of work at a time, and says what came of it. */
export class Outcome {
  element = h("div", { class: "outcome", role: "status" });
  #busy = false;

  /**
   * @param {string} doing
   * @param {() => Promise<Result | undefined>} work
   * @param {(result: Result) => Child[]} next What the person can do about the result.
   */
  async run(doing, work, next = () => []) {
    if (this.#busy) return;
    this.#busy = true;
    this.#show("working", h("p", {}, doing));
    /** @type {Result | undefined} */
    const result = await work().catch((error) => ({ ok: false, verdict: error.message }));
    this.#busy = false;
    if (!result) return this.clear();
    const { ok, verdict, details = [], cautions = [], folded = [], receipt } = result;
    const actions = next(result).filter(Boolean);
    this.#show(
      ok ? "good" : "bad",
      h("p", { class: "verdict" }, verdict),
      list(details),
      cautions.length > 0 && h("div", { class: "cautions" }, h("b", {}, "Worth knowing"), list(cautions)),
      folded.length > 0 && h("details", {}, h("summary", {}, "The checks and the dice, in detail"), list(folded)),
      receipt && h("p", {}, "Keep this receipt, to prove later that the past is unchanged: ", h("code", {}, receipt)),
      actions.length > 0 && h("div", { class: "buttons" }, ...actions),
    );
  }

  clear() {
    this.#show("");
  }

  /** @param {string} tone @param {Child[]} contents */
  #show(tone, ...contents) {
    this.element.dataset.tone = tone;
    fill(this.element, ...contents);
    this.element.scrollIntoView({ block: "nearest" });
  }
}

/** @param {string[]} lines */
const list = (lines) => lines.length > 0 && h("ul", {}, ...lines.map((line) => h("li", {}, line)));
