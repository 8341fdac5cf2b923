/** The open question, and answering it. Python says what is legal; an order is not logged until it is whole. */

/** @import { DrawnOrder } from "./analysis-types.js" */
/** @import { MistakeCard } from "./mistake-card.js" */
/** @import { Review } from "./review.js" */
/** @import { Question } from "./types.js" */
import { offered } from "./answers.js";
import { changes, fill, h } from "./dom.js";
import { HeldPlan, OTHERS_PLAYED } from "./held-plan.js";
import { hint } from "./hint.js";
import { Hold } from "./hold.js";
import { asking, idle, retrying } from "./question-panel.js";
import { tableTools } from "./umpire.js";
import { seat } from "./viewpoint.js";

/** @typedef {{ name: string, words: string, asked: Question }} Part What was said to one question of an order. */

// What moves a seat's game on may be its own waiting order, or its own undo.
const ANSWERED = `${seat ? "The game has changed" : "Someone else has played"}. This is a new question.`;
const NOT_SENT = "The question changed while you were answering, so nothing was sent. This is the new one.";
const SHELVED = "This question comes first. Your half-made order is kept until you have answered it.";
const TOO_SOON = "You typed before this question was asked, so nothing was sent.";

export class Orders {
  element = h("section", { class: "orders scrolls", "aria-label": "Orders", tabindex: -1 });
  /** @type {Question | null} */ question = null;
  /** @type {Set<string>} Whatever may be tapped on the map. */ legal = new Set();
  /** @type {string | null} The option that the pointer or the keyboard is on. */ pointed = null;
  /** @type {HTMLInputElement | null} Where an answer is typed. */ line = null;
  /** @type {MistakeCard | null} While it has the panel, answers go to it and not to the game. */ card = null;
  /** @type {DrawnOrder[]} What the map shows of a mistake or a hint. */ drawn = [];
  /** Why the last tap was no answer. */
  objection = h("div", { class: "warning hold", role: "status" });
  /** @type {Part[]} */ #draft = [];
  /** Whether a person began to type before the answer to their last question had come back. */
  #typedAhead = false;
  #busy = h("p", { class: "busy", role: "status" });
  #typedWhileBusy = false;
  /** @type {string | null} In a shared game, the same for as long as other players' orders leave the question open. */
  #composing = null;
  /** @type {{ composing: string, draft: Part[], question: Question | null } | null} */ #shelved = null;
  #hold = new Hold(() => this.#showReadiness());
  #plan;
  #tools;
  #hint;
  #review;

  /** @param {Review} review */
  constructor(review) {
    this.#review = review;
    this.#tools = tableTools(review, this);
    this.#hint = hint(review, this);
    this.#tools.prepend(this.#hint.button);
    this.#plan = new HeldPlan(review);
    const [moved, outside] = [changes(), changes()];
    review.watch(() => {
      const replaced = outside(review.outsideChanges) && this.line !== null;
      // A seat's question also changes when one of its orders begins or ceases to wait.
      const asked = seat && JSON.stringify([review.snapshot.question, review.snapshot.seat?.composing]);
      if (moved(review.timeline, review.at, review.atEnd, asked, review.snapshot.last_log) && !this.#goOnComposing()) {
        const begun = this.#typedAhead || (replaced && (this.#draft.length > 0 || this.line?.value !== ""));
        this.#begin(null, this.#open, []);
        if (this.line && begun) this.#hold.untilSeen(this.#shelved ? SHELVED : NOT_SENT);
        else if (this.line && replaced) this.#hold.briefly(ANSWERED);
      }
      this.element.hidden = !review.source.send && !this.card;
      this.#showReadiness();
    });
  }

  /** Whether the map and the question have the screen, and the panels only what is left. */
  get hasTheRoom() {
    const { browsing, compared, projector, atEnd } = this.#review;
    return this.question !== null && !this.card && atEnd && !browsing && !compared && !projector;
  }

  /** The question that the game is waiting on, if it is this window's to answer. */
  get #open() {
    const { atEnd, canWrite, snapshot } = this.#review;
    return atEnd && canWrite && !snapshot.last_log ? snapshot.question : null;
  }

  /**
   * Give the panel to a mistake, or with null take it back.
   * @param {MistakeCard | null} card @param {Question | null} question @param {DrawnOrder[]} drawn
   */
  present(card, question = card ? null : this.#open, drawn = []) {
    this.#begin(card, question, drawn);
    this.#review.redraw();
  }

  /** @param {DrawnOrder[]} drawn */
  draw(drawn) {
    this.drawn = drawn;
    this.#review.redraw();
  }

  /** The words of the unfinished order. */
  get said() {
    return this.#draft.map((part) => part.words).join(" ");
  }

  get saidInNames() {
    return this.#draft.map((part) => part.name).join(" › ");
  }

  /** Whether the question on show can be answered now. If not, the person is told. @param {boolean} typing */
  ready(typing = false) {
    if (typing && this.#busy.textContent) this.#typedWhileBusy = true;
    else if (this.#hold.active) this.#hold.untilSeen(NOT_SENT);
    else if (!this.#review.writing) return true;
    else if (typing) this.#typedAhead = true;
    else this.#review.notify("Your last answer was still on its way, so that tap was not taken.");
    return false;
  }

  /** Send what has been typed. An option may be typed by its name. */
  send() {
    const typed = this.line?.value.trim() ?? "";
    if (!typed || !this.question || this.#review.writing) return;
    const named = offered(this.#review, this.question).find(({ name }) => name.toLowerCase() === typed.toLowerCase());
    if (named) this.choose(named.word, named.name);
    else this.answer(typed);
  }

  /** @param {string} words @param {string} name */
  async answer(words, name = words) {
    const [review, asked, draft] = [this.#review, this.question, this.#draft];
    if (!asked || !this.ready()) return;
    review.browsing = false;
    review.subject = null;
    const all = `${this.said} ${words}`.trim();
    if (this.card) return this.#retry(this.card, all, { name, words, asked });
    const reply = await this.write("answer", { words: all, at: review.at, one_roll: asked.asks === "dice" });
    if (reply?.question && this.question === asked) this.#extend({ name, words, asked }, reply.question);
    if (reply && !reply.question && seat) this.#forget(draft);
    if (!reply && this.question === asked) this.line?.select();
    this.#typedAhead = false;
  }

  /** Give a whole order, in place of any that is half made. @param {string} words */
  answerAfresh(words) {
    const first = this.#draft[0]?.asked;
    this.#draft = [];
    if (first) this.#ask(first);
    return this.answer(words);
  }

  /** @param {MistakeCard} card @param {string} words @param {Part} part */
  async #retry(card, words, part) {
    await this.#review.attempt(async () => {
      const next = await card.answer(words, part.asked);
      if (next && this.question === part.asked) this.#extend(part, next);
    });
  }

  /** Make a change that plays on: the plan goes with it, and what is left comes back. @param {string} path @param {object} body */
  async write(path, body) {
    const review = this.#review;
    const [plan, before] = [review.atEnd ? this.#plan.rest : null, review.outsideChanges];
    const leftBehind = this.#plan.rest && !plan;
    const reply = await review.write(path, { ...body, plan });
    if (reply && (reply.plan || !leftBehind)) this.#plan.keep(reply);
    if (before !== review.outsideChanges) this.#plan.drop(OTHERS_PLAYED);
    return reply;
  }

  /** Show this in place of the questions that the page is answering by itself. No text ends that. @param {string} text */
  showBusy(text) {
    fill(this.#busy, text);
    this.element.classList.toggle("answering", Boolean(text));
    if (this.#typedWhileBusy && !text) this.#hold.untilSeen(TOO_SOON);
    this.#typedWhileBusy = false;
    this.#showReadiness();
  }

  /** Answer with a word, after the action that leads to it if it is a target or a destination. @param {string} thing */
  choose(thing, name = this.#review.name(thing)) {
    const asked = this.question;
    const heads = asked?.towards && !this.legal.has(thing) && Object.hasOwn(this.#review.config.places, thing);
    if (heads) return this.answer(`${asked.towards} ${thing}`, name);
    if (!asked || !Object.hasOwn(asked.shortcuts, thing)) return this.answer(thing, name);
    const options = asked.options
      .filter(({ word }) => asked.shortcuts[thing].includes(word))
      .map((option) => ({ ...option, word: `${option.word} ${thing}` }));
    if (options.length === 1) return this.answer(options[0].word, `${options[0].name} › ${name}`);
    const prompt = `What is to be done about ${name}?`;
    const narrowed = { ...asked, prompt, options, places: [], shortcuts: {}, towards: null, standing: {} };
    return this.#extend({ name, words: "", asked }, narrowed);
  }

  /** Begin the order again with another unit, if it could have begun so. Returns whether. @param {string} unit */
  changeUnit(unit) {
    const first = this.#draft[0]?.asked;
    if (!first?.options.some(({ word }) => word === unit)) return false;
    this.#draft = [];
    this.#ask(first);
    this.choose(unit);
    return true;
  }

  /** End a hold, rub out what is typed, or unsay a word of an unfinished order. Returns whether there was any. */
  back() {
    if (this.#hold.active) this.#hold.release();
    else if (this.line?.value) this.line.value = "";
    else if (this.#draft.length > 0 && !this.#review.writing) this.#ask(this.#draft.pop()?.asked ?? null);
    else return false;
    this.#review.notify("");
    this.#review.redraw();
    return true;
  }

  /** @param {string | null} word */
  point(word) {
    this.pointed = word;
    this.#review.redraw();
  }

  /** @param {Part} part @param {Question} next */
  #extend(part, next) {
    const typedAhead = this.#typedAhead;
    this.#draft.push(part);
    this.#ask(next);
    if (typedAhead) this.#hold.untilSeen(NOT_SENT);
    this.#review.redraw();
  }

  /** Keep a half-made order through other players' orders, or take it up again. Returns whether the panel is settled. */
  #goOnComposing() {
    const { atEnd, snapshot } = this.#review;
    const [was, now] = [this.#composing, (atEnd && snapshot.seat?.composing) || null];
    this.#composing = now;
    if (was && this.#draft.length > 0) this.#shelved = { composing: was, draft: this.#draft, question: this.question };
    if (!now || !snapshot.question) return false;
    const [shelved, { options, groups }] = [this.#shelved, snapshot.question];
    const first = shelved?.draft[0].words.split(" ")[0];
    const open = options.some(({ word }) => word === first) || groups.some(({ id }) => id === first);
    this.#shelved = null;
    if (open && shelved?.composing === now) {
      this.#draft = shelved.draft;
      this.#draft[0].asked = snapshot.question;
      if (was !== now) this.#ask(shelved.question);
      return true;
    }
    if (was !== now || this.#draft.length > 0) return false;
    if (JSON.stringify(this.question) === JSON.stringify(snapshot.question)) return true;
    const typed = this.line?.value ?? "";
    this.#ask(snapshot.question);
    if (this.line && !this.#review.writing) this.line.value = typed;
    return true;
  }

  /** An order that waits on the server changes no line, and must still leave the panel. @param {Part[]} sent */
  #forget(sent) {
    if (this.#shelved?.draft === sent) this.#shelved = null;
    if (this.#draft !== sent) return;
    this.#draft = [];
    this.#ask(this.#review.snapshot.question);
    this.#review.redraw();
  }

  #showReadiness() {
    const waiting = this.#hold.active || this.#review.writing || Boolean(this.#busy.textContent);
    this.element.querySelector(".answers")?.setAttribute("aria-disabled", String(waiting));
  }

  /** @param {MistakeCard | null} card @param {Question | null} question @param {DrawnOrder[]} drawn */
  #begin(card, question, drawn) {
    [this.card, this.drawn, this.#draft] = [card, drawn, []];
    fill(this.#hint.element);
    this.#ask(question);
  }

  /** @param {Question | null} question */
  #ask(question) {
    const hadFocus = this.element.contains(document.activeElement);
    [this.question, this.pointed, this.#typedAhead] = [question, null, false];
    const { options = [], places = [], shortcuts = {} } = question ?? {};
    this.legal = new Set([...options.map((option) => option.word), ...places, ...Object.keys(shortcuts)]);
    this.element.classList.toggle("asking", question !== null);
    const [review, tools] = [this.#review, this.#tools];
    const kept = {
      tools,
      busy: this.#busy,
      hold: this.#hold.element,
      plan: this.#plan.element,
      hint: this.#hint.element,
    };
    if (this.card) fill(this.element, ...retrying(review, this, question, this.card));
    else if (question) fill(this.element, ...asking(review, this, question, kept));
    else fill(this.element, ...idle(review, tools, (next) => this.#ask(next)));
    this.line = this.element.querySelector(".answers input[name=words]");
    this.#hold.release();
    fill(this.objection);
    this.element.scrollTop = 0;
    // Not on a button, which a second Enter would press.
    if (hadFocus && !this.element.contains(document.activeElement)) this.element.focus({ preventScroll: true });
  }
}
