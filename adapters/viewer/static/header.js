/** The bar across the top: the title, the turn, the score, and which line is seen through whose eyes. */

/** @import { Review } from "./review.js" */
import { link } from "./address.js";
import { button, changes, drawing, field, fill, h, select } from "./dom.js";
import { showKeys } from "./keys.js";

/** @param {Review} review */
export function masthead(review) {
  const { setting } = review;
  const [clock, scores, pickers] = ["clock", "scores", "pickers"].map((name) => h("div", { class: name }));
  const changed = changes();
  review.watch(() => {
    const { film, at, view, outlook } = review;
    const now = film.one("clock", "now", at);
    const turn = now?.turn ? `Turn ${now.turn}${setting.turns ? ` of ${setting.turns}` : ""}` : "Before play";
    fill(clock, h("b", {}, turn), h("span", {}, now?.result ? "Game over" : now?.phase));
    const tally = setting.sides.map(({ id, name, swatch }) =>
      h(
        "div",
        { class: "score", "data-side": id },
        drawing(swatch, "swatch"),
        h("span", {}, name, h("small", {}, `${film.one("losses", id, at) ?? 0} lost`)),
        h("b", { title: "Points" }, String(film.one("score", id, at) ?? 0)),
      ),
    );
    fill(scores, ...tally);
    if (!changed(outlook)) return;

    const lines = outlook.branches.filter((line) => !line.undone || line.name === view.branch);
    const branch = select(
      lines.map(({ name }) => [name, name]),
      view.branch,
      { "data-key": "branch", "aria-label": "Line" },
    );
    branch.addEventListener("change", () => review.go({ branch: branch.value, at: "end", compare: undefined }));
    /** @type {[string, string][]} */
    const eyes = [["", "Umpire"]];
    for (const { id, name } of setting.sides) eyes.push([id, name]);
    const side = select(eyes, view.side ?? "", {
      "data-key": "side",
      "aria-label": "View",
      disabled: !review.source.send || !!setting.only,
    });
    side.addEventListener("change", () => review.go({ as: side.value }));
    const place = { branch: view.branch, as: view.side ?? undefined };
    const tab = (/** @type {string} */ name, /** @type {string} */ href) => h("a", { href, target: "_blank" }, name);
    fill(
      pickers,
      field("Line", branch),
      field("View", side),
      review.source.send && tab("Projector", link({ ...place, view: "projector" })),
      review.source.send && tab("Report", `report?${link(place).slice(1)}`),
      button("Keys", () => showKeys(review), { "data-key": "keys" }),
    );
  });
  return h("header", { class: "masthead" }, h("p", { class: "name" }, setting.title), clock, scores, pickers);
}
