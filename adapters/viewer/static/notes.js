/** Notes, bookmarks, disputes and rulings: reading them, and adding them. */

/** @import { Review } from "./review.js" */
/** @import { Note } from "./types.js" */
import { link } from "./address.js";
import { canCorrect, correct } from "./correction.js";
import { authorField, dialog } from "./dialog.js";
import { button, changes, field, fill, h, quiet, select } from "./dom.js";
import { canRule, rule } from "./rulings.js";

/** @param {Review} review */
export function notes(review) {
  const element = h("div", { class: "notes scrolls" });
  const changed = changes();
  review.watch(() => {
    if (!element.isConnected || !changed(review.snapshot)) return;
    const cards = review.snapshot.notes.flatMap((note, k, all) => {
      const go = () => review.go({ branch: note.elsewhere ?? review.view.branch, at: String(note.n) });
      const where = `Event ${note.n}${note.elsewhere ? ` of ${note.elsewhere}` : ""}`;
      const about = button(`${where}: ${note.story}`, go, { class: "about" });
      return [note.n !== all[k - 1]?.n && about, noteCard(review, note)];
    });
    const none = `No notes or disputes on this line.${review.canWrite ? " Click an event in the log to add one." : ""}`;
    fill(element, ...cards, cards.length === 0 && quiet(none));
  });
  return element;
}

/** @param {Review} review @param {Note} note */
export function noteCard(review, note) {
  const byline = [note.author, note.audience, note.open && "no ruling yet"].filter(Boolean).join(" · ");
  const [dispute, ...rulings] = review.snapshot.notes.filter((other) => note.dispute && other.dispute === note.dispute);
  const row = note.open && !note.elsewhere && review.timeline.rowAt(note.n);
  const actions = [
    note.open && button("Give a ruling", () => rule(review, note)),
    row && canCorrect(review, row) && button("Correct it", () => correct(review, row)),
    note === rulings.at(-1) && button("Amend the ruling", () => rule(review, dispute, note)),
  ];
  return h(
    "article",
    { class: `note ${note.kind}` },
    h("header", {}, h("span", { class: `badge ${note.kind}` }, note.title), h("small", {}, byline)),
    h("p", {}, note.text),
    note.remedy && quiet(note.remedy),
    canRule(review) && actions.some(Boolean) && h("div", { class: "buttons small" }, ...actions),
  );
}

/** The buttons that attach something to the event at the cursor. @param {Review} review */
export function noteButtons(review) {
  const copy = async () => {
    const address = new URL(link({ ...review.address, at: String(review.at) }), location.href).href;
    const copied = await navigator.clipboard?.writeText(address).then(
      () => true,
      () => false,
    );
    review.notify(copied ? "The link to this moment is copied." : `The link to this moment: ${address}`);
  };
  const kinds = review.canWrite ? ["Note", "Dispute", "Bookmark"] : [];
  const buttons = kinds.map((kind) => button(kind, () => write(review, kind.toLowerCase()), { "data-key": kind }));
  return h("div", { class: "buttons small" }, ...buttons, button("Copy link", copy, { "data-key": "copy" }));
}

/** @param {Review} review @param {string} kind */
function write(review, kind) {
  const row = review.timeline.rowAt(review.at);
  const sides = review.config.sides.filter((side) => !side.automatic && (review.view.side ?? side.id) === side.id);
  /** @type {[string, string][]} */
  const audiences = [
    ["", "Whoever saw the event"],
    ["all", "Everyone"],
  ];
  for (const side of sides) audiences.push([side.id, `${side.name} only`]);
  if (!review.view.side) audiences.push(["umpire", "The umpire only"]);
  // A dispute is for the table to settle. What else a side writes is its own, unless it says otherwise.
  const readers = select(audiences, (kind !== "dispute" && review.view.side) || "", { name: "audience" });
  const warning = h("p", { class: "warning", role: "status" });
  const warn = () => {
    warning.hidden = !review.view.side || readers.value === review.view.side;
    warning.textContent = readers.value
      ? "The other side will read this."
      : "The other side will read this, if it saw the event.";
  };
  readers.addEventListener("change", warn);
  warn();
  dialog(
    review,
    `${kind === "dispute" ? "Dispute" : `Add a ${kind} to`} event ${row.n}`,
    kind === "dispute" ? "File the dispute" : `Save the ${kind}`,
    (values) => review.write("note", { ...values, kind, n: row.n }),
    quiet(row.text),
    kind === "bookmark"
      ? field("Name", h("input", { name: "text", required: true, placeholder: "the-ambush" }))
      : field(kind === "dispute" ? "What is in dispute?" : "Note", h("textarea", { name: "text", required: true })),
    authorField(),
    field("Who may read it", readers),
    warning,
  );
}
