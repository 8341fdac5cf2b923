/** What the panel of orders shows: the open question, or what can be done where none is open. */

/** @import { MistakeCard } from "./mistake-card.js" */
/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
/** @import { Question } from "./types.js" */
import { answers } from "./answers.js";
import { fork } from "./branches.js";
import { dialog } from "./dialog.js";
import { outcomes, ruleText } from "./dice.js";
import { button, drawing, h, quiet } from "./dom.js";
import { editTable } from "./edits.js";
import { standingAnswer } from "./table-settings.js";
import { seat } from "./viewpoint.js";

const VERBS = { order: "to play", dice: "to roll", card: "to draw", hidden: "Waiting" };

/**
 * @param {Review} review @param {Orders} orders @param {Question} question
 * @param {{ tools: Element, busy: Element, hold: Element, plan: Element, hint: Element }} kept
 *   The parts that outlast a question.
 */
export function asking(review, orders, question, { tools, busy, hold, plan, hint }) {
  const [side, verb] = [review.side(question.side), VERBS[question.asks]];
  const rule = question.rule && h("details", {}, h("summary", {}, "The rule"), ruleText(question.rule));
  const whose = h("h2", {}, side && drawing(side.swatch, "swatch"), side ? `${side.name} ${verb}` : verb);
  return [
    h("header", {}, whose, review.atEnd && tools),
    busy,
    hold,
    review.atEnd && plan,
    !review.atEnd && h("p", { class: "warning" }, "This is the past: your answer starts a branch here."),
    hint,
    ...answering(review, orders, question),
    outcomes(question.odds),
    h("footer", {}, rule, review.atEnd && standingAnswer(orders, question)),
  ];
}

/** @param {Review} review @param {Orders} orders @param {Question | null} question @param {MistakeCard} card */
export function retrying(review, orders, question, card) {
  const finish = button("Let the bot finish the order", () => card.rate(orders.said));
  return [
    card.element,
    ...(question ? answering(review, orders, question) : []),
    orders.said && h("div", { class: "buttons small" }, finish),
  ];
}

/** The order so far, the prompt, and the ways to answer it. @param {Review} review @param {Orders} orders @param {Question} question */
function answering(review, orders, question) {
  const back = button("Back", () => orders.back(), { title: "Esc" });
  return [
    orders.saidInNames && h("p", { class: "draft" }, h("span", {}, orders.saidInNames), back),
    h("p", { class: "headline", role: "status" }, question.prompt),
    orders.objection,
    question.asks !== "hidden" && answers(review, orders, question),
  ];
}

/** @param {Review} review @param {Element} tools @param {(question: Question | null) => void} ask */
export function idle(review, tools, ask) {
  const result = review.timeline.one("clock", "now", review.at)?.result;
  if (seat && !review.canWrite) return [h("p", { class: "headline" }, result ?? review.snapshot.question?.prompt)];
  if (!review.canWrite) return [quiet("This game is read-only, so it is open for review. Play on in a copy of it.")];
  if (review.atEnd && review.snapshot.last_log && !result) return imported(review);
  if (review.atEnd) {
    return [h("header", {}, h("h2", {}, "The game is over"), tools), h("p", { class: "headline" }, result)];
  }
  const resume = async () => {
    const at = review.at;
    const { question } = await (review.source.send?.(`question?at=${at}`, review.view) ?? {});
    if (at !== review.at) return;
    ask(question);
    review.redraw();
  };
  const latest = () => {
    review.browsing = false;
    review.seek(review.timeline.length);
  };
  return [
    h(
      "div",
      { class: "buttons" },
      !seat && button("Play on from here", () => review.attempt(resume), { title: "Your order starts a new branch" }),
      button("Latest move", latest),
    ),
  ];
}

/** The end of what was played in VASSAL, where no tap may write a move. @param {Review} review */
function imported(review) {
  const end = () =>
    dialog(
      review,
      "End the game",
      "End it",
      () => review.write("answer", { words: "end-game", at: review.at }),
      quiet("Its reports will then show every masked piece, and it will take no more logs. Undo takes this back."),
    );
  return [
    h("h2", {}, "Played in VASSAL"),
    quiet(`This is the end of ${review.snapshot.last_log}. Import the next log when it comes.`),
    h(
      "div",
      { class: "buttons small" },
      !seat && button("Play on in a branch", () => fork(review), { "data-key": "play-on" }),
      review.canEdit && button("Umpire", () => editTable(review), { "data-key": "umpire" }),
      review.canEdit && button("End the game", end, { "data-key": "end" }),
    ),
  ];
}
