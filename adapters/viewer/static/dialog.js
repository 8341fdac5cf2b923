/**
 * A form in a modal dialog, which stays open, with what was typed, if the server refuses it.
 * Whatever it writes belongs to the game as it stood when the dialog opened.
 */

/** @import { Child } from "./dom.js" */
/** @import { Review } from "./review.js" */
import { button, field, form, h } from "./dom.js";
import { ignoreDoubleClicks } from "./double-click.js";
import { seat } from "./viewpoint.js";

let author = "";

/** The name of whoever is typing, which is remembered from form to form. */
export const authorField = () =>
  field("Your name", h("input", { name: "author", value: author, placeholder: seat?.title ?? "game master" }));

/**
 * @param {Review} review
 * @param {string} title
 * @param {string | null} verb What the button that sends it says. With none, the dialog is only to be read.
 * @param {(values: Record<string, string>) => Promise<unknown>} send It gives something true if all went well.
 * @param {Child[]} contents
 */
export function dialog(review, title, verb, send, ...contents) {
  const refusal = h("p", { class: "refusal", role: "alert" });
  const submit = h("button", { class: "primary" }, verb);
  const cancel = button(verb ? "Cancel" : "Close", () => element.close());
  const sent = async (/** @type {Record<string, string>} */ values) => {
    const notify = review.notify;
    author = values.author ?? author;
    review.notify = (text) => refusal.replaceChildren(text);
    refusal.replaceChildren();
    submit.disabled = true;
    const done = await send(values).finally(() => {
      [review.notify, submit.disabled] = [notify, false];
    });
    if (done) element.close();
    if (done && refusal.textContent) notify(refusal.textContent);
  };
  const buttons = h("div", { class: "buttons end" }, cancel, verb && submit);
  const element = h("dialog", { "aria-label": title }, form(sent, h("h2", {}, title), ...contents, refusal, buttons));
  const unpin = review.writes.pin();
  element.addEventListener("close", () => {
    unpin();
    element.remove();
  });
  ignoreDoubleClicks(element);
  document.querySelector(".viewer")?.append(element);
  element.showModal();
  return element;
}

/**
 * Fetch what a dialog is to show, and open it unless the game has moved on meanwhile.
 * @param {Review} review @param {string} path @param {(data: any) => unknown} open
 */
export function openWith(review, path, open) {
  const seen = JSON.stringify(review.seen);
  return review.attempt(async () => {
    const data = await review.source.send?.(path, review.view);
    if (JSON.stringify(review.seen) !== seen) throw new Error("The game has just moved on. Look at it again.");
    if (!document.querySelector(".viewer dialog")) open(data);
  });
}
