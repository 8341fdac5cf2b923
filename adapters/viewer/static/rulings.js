/** The umpire's rulings. */

/** @import { RemedyOption } from "./dispute-types.js" */
/** @import { Review } from "./review.js" */
/** @import { Note } from "./types.js" */
import { dialog } from "./dialog.js";
import { field, h, quiet, select } from "./dom.js";

const GROUPS = { edit: "An edit already made", branch: "A corrected branch", reading: "Another reading, from now on" };

let umpire = "";

/** The umpire's name. It is remembered apart from that of whoever last wrote a note or raised a dispute. */
export function umpireField() {
  const input = h("input", { name: "umpire", value: umpire, placeholder: "game master" });
  input.addEventListener("input", () => {
    umpire = input.value;
  });
  return field("Umpire's name", input);
}

/** @param {Review} review */
export const canRule = (review) => review.canWrite && !review.view.side;

/** Which open dispute an act settles, if there are any. @param {Review} review @param {number | null} chosen @param {string} none */
export function disputeField(review, chosen, none) {
  const open = review.snapshot.notes.filter((note) => note.open);
  /** @type {[string, string][]} */
  const choices = open.map((note) => [String(note.dispute), `${note.title}: ${note.text}`]);
  const control = select([["", none], ...choices], String(chosen ?? ""), { name: "dispute" });
  return open.length > 0 && field("Dispute that it settles", control);
}

/** Rule on a dispute, or amend the ruling that it has. @param {Review} review @param {Note} dispute @param {Note} [earlier] */
export async function rule(review, dispute, earlier) {
  /** @type {RemedyOption[]} */
  const options = [
    { remedy: "stand", refers_to: "", name: "Let it stand" },
    { remedy: "", refers_to: "", name: "None stated" },
  ];
  const load = async () => options.push(...((await review.source.send?.("remedies", review.view)) ?? []));
  if (!(await review.attempt(load)) || document.querySelector("dialog")) return;
  const listed = (/** @type {string} */ remedy) =>
    options.flatMap((option, k) => (option.remedy === remedy ? h("option", { value: k }, option.name) : []));
  const groups = Object.entries(GROUPS).map(
    ([remedy, label]) => listed(remedy).length > 0 && h("optgroup", { label }, ...listed(remedy)),
  );
  dialog(
    review,
    `${earlier ? "Amend the ruling on" : "Rule on"} ${dispute.title.toLowerCase()}`,
    "Save the ruling",
    ({ text, remedy, umpire: author }) =>
      review.write("ruling", { ...options[Number(remedy)], text, author, dispute: dispute.dispute }),
    quiet(`${dispute.author}: ${dispute.text}`),
    earlier && quiet(`The earlier ruling stays on the record, and nothing that it did is undone. ${earlier.remedy}`),
    field("Ruling", h("textarea", { name: "text", required: true }, earlier?.text)),
    field("Remedy", h("select", { name: "remedy" }, ...listed("stand"), ...listed(""), ...groups)),
    umpireField(),
  );
}

/**
 * Put a reading or another value in force by a ruling.
 * @param {Review} review @param {string} title @param {string} wording What the ruling says, unless it is reworded.
 * @param {{ remedy: string, refers_to: string, question: string, value?: unknown }} remedy
 * @param {boolean} ofEvent Whether the rule was reached from the event at the cursor, so that its dispute is the one meant.
 */
export function adopt(review, title, wording, remedy, ofEvent) {
  const row = review.timeline.rowAt(review.at);
  const disputed = ofEvent ? review.notesOn(row).find((note) => note.open) : undefined;
  const ruling = { ...remedy, n: row.n };
  dialog(
    review,
    title,
    "Save the ruling",
    ({ text, dispute, umpire: author }) =>
      review.write("ruling", { ...ruling, text, author, dispute: Number(dispute) || null }),
    quiet(`It will hold on ${review.view.branch} from now on. What has been played stays as it is.`),
    field("Ruling", h("textarea", { name: "text", required: true }, wording)),
    disputeField(review, disputed?.dispute ?? null, "A new one"),
    umpireField(),
  );
}
