/** The log, folded by turn, phase and step. Only what is unfolded and near the cursor is put on the page. */

/** @import { Review } from "./review.js" */
/** @import { Row } from "./types.js" */
import { button, changes, drawing, fill, h, reveal } from "./dom.js";
import { upTo } from "./timeline-data.js";

/** @typedef {{ id: string, level: string, head: Row, last: Row, parts: Fold[] }} Fold */
/**
 * @typedef {object} Listing The parts of a fold that are on the page, and how many are left out on either hand.
 * @property {string} id
 * @property {number} reach
 * @property {{ fold: Fold, inside: Listing | null }[]} shown
 * @property {number} before
 * @property {number} after
 */

/** How many of a fold's parts are listed at once. */
const PAGE = 16;
/** How many rows before the cursor are kept unfolded. */
const RECENT = 20;
const LEVELS = ["turn", "phase", "step", "row"];

/** @param {Review} review */
export function log(review) {
  const element = h("div", { class: "log scrolls" });
  /** @type {Map<string, boolean>} What the reader has opened or shut. */
  const opened = new Map();
  /** @type {Map<string, number>} */
  const widened = new Map();
  const [refold, relist, moved] = [changes(), changes(), changes()];
  /** @type {Fold[]} */
  let turns = [];
  /** @template T @param {Map<string, T>} choices @param {string} id @param {T} value */
  const choose = (choices, id, value) => {
    choices.set(id, value);
    draw();
  };

  /** @param {Fold[]} folds @param {string} id @param {(fold: Fold) => boolean} near @returns {Listing} */
  const listing = (folds, id, near) => {
    const reach = widened.get(id) ?? PAGE;
    const index = folds.findLastIndex((fold) => fold.head.n <= review.at);
    const middle = (Math.floor(index / (PAGE / 2)) + 0.5) * (PAGE / 2);
    const first = Math.max(Math.min(middle - reach / 2, folds.length - reach), 0);
    const shown = folds.slice(first, first + reach).map((fold) => {
      const open = opened.get(fold.id) ?? (fold.level === "step" || near(fold));
      return { fold, inside: open && fold.parts.length > 0 ? listing(fold.parts, fold.id, near) : null };
    });
    return { id, reach, shown, before: first, after: folds.length - first - shown.length };
  };

  /** @param {Listing} listed @returns {(HTMLElement | false)[]} */
  const drawn = ({ id, reach, shown, before, after }) => {
    const more = (/** @type {number} */ count, /** @type {string} */ way) =>
      count > 0 && button(`${count} ${way}…`, () => choose(widened, id, reach * 3), { class: "more" });
    const folds = shown.map(({ fold: { id, level, head, parts }, inside }) => {
      const caret = button("", () => choose(opened, id, !inside), {
        class: "caret",
        "aria-expanded": String(inside !== null),
        "aria-label": `${inside ? "Fold" : "Unfold"}: ${head.text}`,
        "data-key": `fold-${id}`,
      });
      const title = h("div", { class: "title" }, parts.length > 0 && caret, entry(review, head));
      const { undos } = review.snapshot;
      const undone = undos.filter(({ n }) => n === head.n).map(({ text }) => h("p", { class: "undone" }, text));
      return h("div", { class: `fold ${level}` }, title, ...undone, ...(inside ? drawn(inside) : []));
    });
    return [more(before, "earlier"), ...folds, more(after, "later")];
  };

  const draw = () => {
    if (!element.isConnected) return void moved();
    const { rows, starts } = review.timeline;
    if (refold(rows)) turns = folded(rows);
    const index = upTo(starts, review.at) - 1;
    const [now, from, to] = [index, index - RECENT, index + 1].map((k) => (rows[k] ?? rows[k < 0 ? 0 : index]).n);
    const listed = listing(turns, "", ({ head, last }) => head.n <= to && last.n >= from);
    if (relist(review.snapshot, outline(listed))) {
      // The row at the cursor stays where it is on the screen, whatever folds or unfolds above it.
      const top = () => element.querySelector(`[data-n="${now}"]`)?.getBoundingClientRect().top ?? Number.NaN;
      const was = document.activeElement?.matches(".caret, .more") ? Number.NaN : top();
      fill(element, ...drawn(listed));
      if (!Number.isNaN(was)) element.scrollTop += top() - was || 0;
    }
    /** @type {Element | null} */
    let current = null;
    for (const row of element.querySelectorAll("[data-n]")) {
      const n = Number(row.getAttribute("data-n"));
      row.classList.toggle("ahead", n > now);
      if (n <= now) current = row;
    }
    element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "true");
    if (current && moved(now, turns)) reveal(element, current);
  };
  review.watch(draw);
  return element;
}

/** What a listing shows, in a form that can be compared. @param {Listing} listed @returns {string} */
const outline = ({ shown }) =>
  shown.map(({ fold, inside }) => (inside ? `${fold.id}(${outline(inside)})` : fold.id)).join();

/** A row of the log, which moves the cursor. It has the number that `hotwash log` gives it. @param {Review} review @param {Row} row */
export function entry(review, row, go = () => review.inspect(row.end)) {
  const side = review.side(row.side);
  const notes = review.notesOn(row);
  return h(
    "button",
    { type: "button", class: `entry ${row.kind}`, "data-n": row.n, "data-key": `entry-${row.n}`, onclick: go },
    side ? drawing(side.swatch, "swatch") : h("span", { class: "swatch" }),
    h(
      "span",
      { class: "text" },
      row.text,
      ...notes.map((note) => h("span", { class: `badge ${note.kind}` }, note.title)),
    ),
    h("span", { class: "number" }, String(row.n)),
  );
}

/** @param {Row[]} rows */
function folded(rows) {
  /** @type {Fold[]} */
  const turns = [];
  /** @type {Fold[]} The turn, phase and step that are being filled. */
  let open = [];
  for (const row of rows) {
    const heading = { start: "turn", turn: "turn", phase: "phase" }[row.kind];
    const step = open.at(-1)?.level === "step" ? open.at(-1) : undefined;
    const level = heading ?? (step?.head.step === row.step ? "row" : "step");
    open = open.filter((fold) => LEVELS.indexOf(fold.level) < LEVELS.indexOf(level));
    const fold = { id: String(row.n), level, head: row, last: row, parts: [] };
    (open.at(-1)?.parts ?? turns).push(fold);
    for (const outer of open) outer.last = row;
    if (level !== "row") open.push(fold);
  }
  return turns;
}
