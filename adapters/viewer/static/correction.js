/** Correcting a roll or an order, or playing the game again under another reading: the preview, and accepting it. */

/** @import { Preview, Proposal, Summary } from "./dispute-types.js" */
/** @import { Review } from "./review.js" */
/** @import { Row } from "./types.js" */
import { correctionAnswers } from "./correction-answers.js";
import { dialog } from "./dialog.js";
import { button, field, fill, h, quiet, select } from "./dom.js";
import { disputeField, umpireField } from "./rulings.js";

const MOST_LISTED = 50;

/** Whether a line of the log can be corrected from this view. @param {Review} review @param {Row} row */
export const canCorrect = (review, row) => review.canWrite && !review.view.side && ["order", "roll"].includes(row.kind);

/** @param {Review} review @param {Row} row */
export function correct(review, row) {
  const dispute = review.notesOn(row).find((note) => note.open)?.dispute ?? null;
  return carryForward(review, `Correct this ${row.kind}`, `As logged: ${row.text}`, { n: row.n }, dispute);
}

/**
 * @param {Review} review @param {string} title @param {string} about
 * @param {{ n: number, reading?: string }} change
 * @param {number | null} dispute The one that accepting it would settle, unless another is chosen.
 */
export async function carryForward(review, title, about, change, dispute) {
  const view = review.view;
  /** @type {(proposal: Proposal) => Promise<{ proposal: Proposal, preview: Preview }>} */
  const load = async (proposal) => ({
    proposal,
    preview: await review.source.send?.("correction/preview", view, proposal),
  });
  const first = load({ ...change, answers: [], draft: null });
  if (!(await review.attempt(() => first)) || document.querySelector("dialog")) return;
  let [shown, busy] = [await first, false];

  /** Go on to the next preview, or say why not. @param {() => Promise<Proposal | null>} next */
  const advance = async (next) => {
    if (busy) return;
    const notify = review.notify;
    [busy, review.notify] = [true, (text) => fill(problem, text)];
    fill(problem);
    await review.attempt(async () => {
      shown = await load((await next()) ?? shown.proposal);
      draw();
    });
    [busy, review.notify] = [false, notify];
  };
  const amend = (/** @type {string[]} */ answers) => advance(async () => ({ ...shown.proposal, answers }));
  const leaveTo = (/** @type {string} */ engine) =>
    advance(async () => {
      const reply = await review.write("correction/draft", { ...shown.proposal, code: shown.preview.code, engine });
      return reply && { ...shown.proposal, answers: [], draft: reply.draft };
    });
  const accept = async (/** @type {Record<string, string>} */ { keep, reason, umpire, dispute: settles }) => {
    const terms = { keep, reason, author: umpire, dispute: Number(settles) || null, code: shown.preview.code };
    const reply = await review.write("correction/accept", { ...shown.proposal, ...terms });
    if (reply) review.browse(false);
    else await advance(async () => null);
    return reply;
  };

  const draw = () => {
    const { proposal, preview } = shown;
    const { question, whole } = preview;
    const answer = (/** @type {string} */ word) => amend([...proposal.answers, word]);
    fill(
      asking,
      question && h("h3", {}, whole ? "Needs an answer" : "What should it have been?"),
      question && correctionAnswers(review, question, preview.engine_rolls, answer, () => leaveTo("roll")),
      h(
        "div",
        { class: "buttons small" },
        proposal.answers.length > 0 && button("Back one answer", () => amend(proposal.answers.slice(0, -1))),
        question && whole && button("Let a bot answer the rest", () => leaveTo("bot")),
      ),
      proposal.draft && quiet(`What the engine did is on record as the branch ${proposal.draft}, even if you cancel.`),
    );
    asking.classList.toggle("open", question !== null);
    fill(effects, ...(whole ? summary(preview.summary, question !== null) : []));
    terms.hidden = !whole;
    element.querySelector(".buttons.end .primary")?.toggleAttribute("hidden", !whole);
    const next = question ? asking.querySelector("input, select, button") : effects;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    element.scrollTo(0, 0);
  };

  const [asking, problem] = [h("section", { class: "asks" }), h("p", { class: "refusal", role: "alert" })];
  const effects = h("section", { class: "effects", tabindex: -1, "aria-label": "What it does to later play" });
  /** @type {[string, string][]} */
  const uses = [
    ["game", "Make it the game (the old line is kept)"],
    ["branch", "Keep it as a branch only"],
  ];
  const terms = h(
    "section",
    { class: "terms" },
    field("When you accept", select(uses, change.reading ? "branch" : "game", { name: "keep" })),
    disputeField(review, dispute, "None"),
    field("Reason or ruling", h("input", { name: "reason" })),
    umpireField(),
  );
  const element = dialog(review, title, "Accept", accept, quiet(about), asking, problem, effects, terms);
  const viewer = element.closest(".viewer");
  element.classList.add("docked");
  viewer?.classList.add("docking");
  element.addEventListener("close", () => viewer?.classList.toggle("docking", !!viewer.querySelector(".docked[open]")));
  review.inspect(review.timeline.rowAt(change.n).end);
  viewer?.scrollIntoView();
  draw();
}

/** @param {Summary} summary @param {boolean} waiting Whether a question holds up the rest. */
function summary({ stays, changes, fresh, illegal, not_reached: left }, waiting) {
  const kept = (/** @type {string} */ kind) => stays.filter((one) => one.kind === kind).length;
  const same = counted({ orders: kept("order"), rolls: kept("roll"), edits: kept("edit") });
  const behind = counted(left);
  const luck = "The old line never had these. What follows from them is new luck, and no effect of your change.";
  return [
    behind &&
      h(
        "p",
        { class: "warning" },
        `${waiting ? "If you accept now, later play is left behind" : "Later play that no longer comes up"}: ${behind}.`,
      ),
    ...list(
      "No longer allowed",
      illegal.map(({ text, reason }) => h("li", {}, text, quiet(reason))),
    ),
    changes.length === 0 && h("p", {}, "Nothing comes out differently."),
    ...list(
      "Changes",
      changes.map(({ following, before, after }) =>
        h("li", {}, following && quiet(following), wasAndNow(before.join(" "), after.join(" "))),
      ),
    ),
    ...list(
      "Rolled anew",
      fresh.map(({ text }) => h("li", {}, text)),
    ),
    fresh.length > 0 && quiet(luck),
    same && h("details", {}, h("summary", {}, `Stays: ${same}`), ...stays.map(({ text }) => h("p", {}, text))),
  ];
}

/** @param {string} title @param {HTMLElement[]} items */
function list(title, items) {
  const more = items.length - MOST_LISTED;
  const rest = more > 0 && h("details", {}, h("summary", {}, `${more} more`), h("ul", {}, ...items.slice(MOST_LISTED)));
  return items.length > 0 ? [h("h3", {}, title), h("ul", {}, ...items.slice(0, MOST_LISTED)), rest] : [];
}

/** @param {string} was @param {string} now @param {string} label What the second is called. */
export function wasAndNow(was, now, label = "Now") {
  const part = (/** @type {string} */ name, /** @type {string} */ text) => [h("dt", {}, name), h("dd", {}, text)];
  return h("dl", { class: "was-now" }, ...part("Was", was || "Nothing."), ...part(label, now || "Nothing."));
}

/** "3 orders, 1 roll". @param {Record<string, number>} counts By a plural noun. */
function counted(counts) {
  const some = Object.entries(counts).filter(([, count]) => count > 0);
  return some.map(([noun, count]) => `${count} ${count === 1 ? noun.slice(0, -1) : noun}`).join(", ");
}
