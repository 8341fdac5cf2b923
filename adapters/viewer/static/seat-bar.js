/** The strip that says whose seat this is, whether it is their move, and what is waiting for them or on their behalf. */

/** @import { Child } from "./dom.js" */
/** @import { Review } from "./review.js" */
/** @import { Receipts } from "./seat-receipts.js" */
/** @import { Seat, SeatStatus } from "./seat-types.js" */
import { button, changes, fill, h } from "./dom.js";
import { addressOf } from "./request.js";
import { wholeGame } from "./seat-ending.js";
import { sheet } from "./sheet.js";

/** @param {Review} review @param {Seat} seat @param {Receipts} receipts */
export function seatBar(review, seat, receipts) {
  const [who, items] = [h("div", { class: "who" }), h("div", { class: "items", role: "status" })];
  const trouble = h("p", { class: "item serious", role: "alert" });
  const [title, changed, told] = [document.title, changes(), changes()];
  const plays = seat.kind === "side" || seat.kind === "player";

  let [revoked, known] = [false, new Set()];

  /** A phone's page scrolls, so news that arrives while the strip is out of sight is shown as a notice too. @param {string} news */
  const announce = (news) => news && items.getBoundingClientRect().top < 0 && review.notify(news);

  const draw = () => {
    const status = review.snapshot.seat;
    if (!status) return;
    document.title = status.your_move && !revoked ? `Your move · ${title}` : title;
    document.body.classList.toggle("engine-dice", !status.real_dice);
    if (changed(state(status, plays))) {
      fill(
        who,
        h("b", {}, seat.title),
        h("span", { class: status.your_move ? "state yours" : "state", role: "status" }, state(status, plays)),
        plays && button("My units", () => ownUnits(review), { "data-key": "units" }),
        status.over && button("The whole game", () => wholeGame(receipts), { "data-key": "whole" }),
        seat.host && h("a", { href: addressOf("seats/").pathname, target: "_blank" }, "Seats"),
      );
    }
    const { warning, serious } = receipts.kept;
    if (!told(JSON.stringify([warning, status.undo, status.waiting, status.notices]))) return;
    const dismiss = () => {
      receipts.dismiss();
      draw();
    };
    fill(items, warning && item(warning, serious, button("OK", dismiss)), ...pending(review, status));
    const news = [warning, status.undo?.text, ...status.notices];
    announce(news.filter((text) => text && !known.has(text)).join("\n"));
    known = new Set(news);
  };
  const loaded = changes();
  review.watch(() => loaded(review.snapshot) && draw());
  return {
    element: h("section", { class: "seat-bar", "aria-label": "Your seat" }, who, trouble, items),
    /** @param {string} cause Why the game cannot be followed, or "". @param {boolean} forbidden */
    tell(cause, forbidden = false) {
      if (trouble.textContent === cause) return;
      revoked = forbidden;
      document.body.classList.toggle("revoked", revoked);
      fill(trouble, cause);
      announce(cause);
      draw();
    },
  };
}

/** @param {SeatStatus} status @param {boolean} plays */
function state({ over, your_move, held_up }, plays) {
  if (over || !plays) return over ? "Game over" : "";
  return your_move ? "Your move" : held_up ? `${held_up} You may order ahead.` : "Waiting";
}

/** @param {Review} review @param {SeatStatus} status */
function pending(review, { undo, waiting, notices }) {
  const act = (/** @type {string} */ name, /** @type {string} */ path, /** @type {object} */ body) =>
    button(name, () => review.write(path, body));
  const answers = undo && [
    undo.decides && act("Grant", "undo/decide", { id: undo.id, grant: true }),
    (undo.decides || undo.own) && act(undo.own ? "Withdraw" : "Refuse", "undo/decide", { id: undo.id, grant: false }),
  ];
  return [
    undo && answers && item(undo.text, false, ...answers),
    notices.length > 0 && item(notices.join("\n"), false, act("OK", "notices/read", { notices })),
    ...waiting.map(({ id, text }) => item(`Waiting: ${text}`, false, act("Cancel", "waiting/cancel", { id }))),
  ];
}

/** @param {string} text @param {boolean} serious @param {Child[]} buttons */
const item = (text, serious, ...buttons) =>
  h("p", { class: serious ? "item serious" : "item" }, h("span", {}, text), ...buttons);

/** @param {Review} review */
function ownUnits(review) {
  const rows = (review.snapshot.seat?.units ?? []).map((id) => {
    const unit = review.timeline.one("unit", id, review.timeline.length);
    if (!unit) return null;
    const facts = [`strength ${unit.strength}`, unit.where, unit.traits].filter(Boolean).join(" · ");
    const show = () => {
      dialog.close();
      review.select(id);
    };
    const row = button(h("b", {}, unit.name), show, { class: "own-unit" });
    row.append(h("small", {}, facts));
    return row;
  });
  const dialog = sheet("My units", h("div", { class: "own-units" }, ...rows));
}
