/** What can be done besides answering: undo, say who plays and who rolls, and edit the table. */

/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
/** @import { UndoPreview } from "./types.js" */
import { authorField, dialog, openWith } from "./dialog.js";
import { button, field, fill, h, quiet } from "./dom.js";
import { editTable } from "./edits.js";
import { tableSettings } from "./table-settings.js";
import { seat } from "./viewpoint.js";

const NONE_OF_YOURS =
  "There is no order or typed die of yours to take back. A side can take back only its last, and only until another " +
  "side has played. If an earlier one was wrong, find it in the log and press Dispute.";

/** @param {Review} review @param {Orders} orders */
export function tableTools(review, orders) {
  const askToUndo = () => openWith(review, "undoable", (previews) => undo(review, previews));
  const back = button("Undo", askToUndo, { "data-key": "undo" });
  const players = button(seat ? "Standing answers" : "Bots and dice", () => tableSettings(review, orders), {
    "data-key": "bots",
  });
  const edit = button("Umpire", () => editTable(review), { "data-key": "umpire" });
  review.watch(() => {
    edit.hidden = !review.canEdit;
  });
  return h("div", { class: "buttons small tools" }, back, players, edit);
}

/** @param {Review} review @param {UndoPreview[]} previews The latest first. */
function undo(review, previews) {
  if (previews.length === 0) {
    return review.notify(review.view.side ? NONE_OF_YOURS : "There is no order or typed die to take back.");
  }
  const [losses, reason] = [h("div"), h("input", { name: "reason" })];
  const show = (/** @type {UndoPreview} */ { also, needs_reason }) => {
    const lines = also.map(({ text }) => h("li", {}, text));
    const list = h("ul", { class: "undone", tabindex: 0, "aria-label": "What goes with it" }, ...lines);
    fill(
      losses,
      quiet(lines.length > 0 ? "This goes with it:" : "Nothing else goes with it."),
      lines.length > 0 && list,
    );
    const required = needs_reason || seat !== null;
    Object.assign(reason, { required, placeholder: required ? "" : "None is needed" });
  };
  const choices = previews.map((preview, k) => {
    const radio = { type: "radio", name: "what", value: preview.what, checked: k === 0, onchange: () => show(preview) };
    return h("label", { class: "choice" }, h("input", radio), `Take back ${preview.text}`);
  });
  show(previews[0]);
  return dialog(
    review,
    "Undo",
    seat ? "Ask for it" : "Take it back",
    (values) => review.write(seat ? "undo/ask" : "undo", values),
    ...choices,
    losses,
    field("Reason, for the log", reason),
    seat ? quiet("The umpire or the other side must grant it, and will read your reason.") : authorField(),
    quiet("Nothing is lost: the line that you leave is kept as a branch."),
  );
}
