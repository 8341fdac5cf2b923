/** The open question, and answering it. Python says what is legal; an order is not logged until it is whole. */

/** @import { Review } from "./review.js" */
/** @import { Question } from "./types.js" */
import { answers } from "./answers.js";
import { outcomes, ruleText } from "./dice.js";
import { button, changes, drawing, fill, h, quiet } from "./dom.js";
import { tableTools } from "./umpire.js";

export class Orders {
  element = h("section", { class: "orders scrolls", "aria-label": "Orders" });
  /** @type {Question | null} */ question = null;
  /** @type {Set<string>} */ legal = new Set();
  /** @type {string | null} The option that the pointer or the keyboard is on. */ pointed = null;
  /** @type {Record<string, string>} The bot that plays each side that has one. */ bots = {};
  /** @type {{ name: string, words: string, asked: Question }[]} */ #draft = [];
  #busy = false;
  #tools;
  #review;

  /** @param {Review} review */
  constructor(review) {
    this.#review = review;
    this.#tools = tableTools(review, this);
    const moved = changes();
    review.watch(() => {
      this.element.hidden = !review.source.send;
      if (!moved(review.timeline, review.timeline.length, review.at)) return;
      this.#draft = [];
      this.#ask(review.atEnd && review.canWrite ? review.snapshot.question : null);
    });
  }

  /** Whether the map and the question have the screen, and the panels only what is left. */
  get hasTheRoom() {
    const { browsing, compared, projector, atEnd } = this.#review;
    return this.question !== null && atEnd && !browsing && !compared && !projector;
  }

  /** @param {string} words @param {string} name */
  async answer(words, name = words) {
    const [review, asked] = [this.#review, this.question];
    if (this.#busy || !asked) return;
    const byKeyboard = this.element.contains(document.activeElement);
    [this.#busy, review.browsing] = [true, false];
    const all = [...this.#draft.map((part) => part.words), words].join(" ");
    // A person who gives an order for a bot's side is not to be answered for by that bot.
    const seats = Object.fromEntries(
      Object.entries(this.bots).filter(([side]) => asked.asks !== "order" || side !== asked.side),
    );
    const reply = await review.write("answer", { words: all, at: review.at, seats });
    this.#busy = false;
    if (reply?.question) {
      this.#draft.push({ name, words, asked });
      this.#ask(reply.question);
      review.redraw();
    }
    if (byKeyboard && !this.element.contains(document.activeElement)) this.#focus();
  }

  /** Take a click on the map as an answer, if it is one. @param {(string | null)[]} words */
  pick(...words) {
    const word = words.find((one) => one && this.legal.has(one));
    if (word) this.answer(word, this.question?.options.find((option) => option.word === word)?.name);
    return Boolean(word);
  }

  /** Take back the last word of an order that is not yet whole. */
  back() {
    const last = this.#draft.pop();
    if (!last) return;
    this.#ask(last.asked);
    this.#review.redraw();
  }

  #focus() {
    const first = this.element.querySelector(".answers :is(button, input)");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }

  /** @param {Question | null} question */
  #ask(question) {
    const review = this.#review;
    [this.question, this.pointed] = [question, null];
    this.legal = new Set(question ? [...question.options.map((option) => option.word), ...question.places] : []);
    this.element.classList.toggle("asking", question !== null);
    const tools = review.atEnd && review.canWrite && this.#tools;
    fill(this.element, ...(question ? this.#asking(question) : this.#idle()), tools);
  }

  #idle() {
    const review = this.#review;
    const result = review.timeline.one("clock", "now", review.at)?.result;
    if (!review.canWrite) return [quiet("This game is read-only, so it is open for review. Play on in a copy of it.")];
    if (review.atEnd) return [h("h2", {}, "The game is over"), h("p", { class: "headline" }, result)];
    const resume = async () => {
      const at = review.at;
      const { question } = await (review.source.send?.(`question?at=${at}`, review.view) ?? {});
      if (at !== review.at) return;
      this.#ask(question);
      review.redraw();
      this.#focus();
    };
    return [
      h(
        "div",
        { class: "buttons" },
        button("Play on from here", () => review.attempt(resume), { title: "Your order starts a new branch" }),
        button("Latest move", () => review.seek(review.timeline.length)),
      ),
    ];
  }

  /** @param {Question} question */
  #asking(question) {
    const review = this.#review;
    const side = review.side(question.side);
    const sofar = this.#draft.map((part) => part.name).join(" › ");
    const verb = { order: "to play", dice: "to roll", card: "to draw", hidden: "Waiting" }[question.asks];
    const rule = question.rule && h("details", {}, h("summary", {}, "The rule"), ruleText(question.rule));
    return [
      h("h2", {}, side && drawing(side.swatch, "swatch"), side ? `${side.name} ${verb}` : verb),
      !review.atEnd &&
        h("p", { class: "warning" }, `This is the past: your answer starts a branch at event ${review.at}.`),
      sofar &&
        h(
          "p",
          { class: "draft" },
          h("span", {}, sofar),
          button("Back", () => this.back(), { title: "Esc" }),
        ),
      h("p", { class: "headline" }, question.prompt),
      question.asks !== "hidden" && answers(review, this, question),
      outcomes(question.odds),
      rule,
    ];
  }

  /** @param {string | null} word */
  point(word) {
    this.pointed = word;
    this.#review.redraw();
  }
}
