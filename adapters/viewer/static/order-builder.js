/** Helps to write the orders for a what-if, by offering each word that could come next. */

/** @import { Review } from "./review.js" */
/** @import { Question } from "./types.js" */
import { button, changes, fill, h, quiet } from "./dom.js";

const MOST_OFFERED = 100;
const THEN = "›";

/**
 * The box shows names. `inWords` gives one of its lines as the server takes it, and leaves what was typed as it is.
 * @param {Review} review @param {HTMLTextAreaElement} orders One to a line.
 * @param {() => number} start The event that they follow.
 */
export function orderBuilder(review, orders, start) {
  const element = h("div", { class: "order-builder" });
  let [waiting, latest] = [0, 0];
  /** Whether the last word was clicked, so that a whole order can end its line, whichever answer arrives last. */
  let clicked = false;

  /** @type {Map<string, string>} The word for each name that was offered, by the words before it and that name. */
  const known = new Map();
  const inWords = (/** @type {string} */ line) =>
    line
      .split(THEN)
      .map((part) => part.trim())
      .reduce((said, part) => `${said} ${known.get(`${said}${THEN}${part}`) ?? part}`.trim(), "");

  const offer = async () => {
    const turn = ++latest;
    const said = inWords(orders.value.split("\n").at(-1) ?? "");
    const query = new URLSearchParams({ at: String(start()), words: said });
    /** @type {{ question: Question | null }} */
    const { question } = await (review.source.send?.(`question?${query}`, review.view) ?? {});
    if (turn !== latest) return;
    if (!question && clicked) {
      orders.value = `${orders.value.trimEnd()}\n`;
      clicked = false;
      await offer();
      return;
    }
    const words = (question?.options ?? []).slice(0, MOST_OFFERED).map(({ word, name }) => {
      const add = () => {
        if (said !== inWords(orders.value.split("\n").at(-1) ?? "")) return;
        known.set(`${said}${THEN}${name}`, word);
        orders.value = said ? `${orders.value.replace(/[ ›]+$/, "")} ${THEN} ${name}` : orders.value + name;
        orders.dispatchEvent(new Event("change"));
        clicked = true;
        review.attempt(offer);
      };
      return button(name, add, { "data-key": word });
    });
    fill(element, question && quiet(question.prompt), h("div", { class: "buttons small" }, ...words));
  };
  const offerSoon = () => {
    clearTimeout(waiting);
    waiting = setTimeout(() => review.attempt(offer), 200);
  };

  const changed = changes();
  orders.addEventListener("input", () => {
    clicked = false;
    offerSoon();
  });
  review.watch(() => element.isConnected && changed(review.timeline, start()) && offerSoon());
  return { element, inWords };
}
