/** The bar across the top: the title, the turn, the score, and the pickers for line and view. */

/** @import { Review } from "./review.js" */
import { link } from "./address.js";
import { button, changes, drawing, field, fill, h, icon, select } from "./dom.js";
import { gameFiles, gameName } from "./game-files.js";
import { showKeys } from "./keys.js";
import { addressOf } from "./request.js";
import { mayChange, rememberView, served, views } from "./viewpoint.js";

/** @param {Review} review */
export function pageHeader(review) {
  const { config } = review;
  const [clock, scores, pickers] = ["clock", "scores", "pickers"].map((name) => h("div", { class: name }));
  const changed = changes();
  review.watch(() => {
    const { timeline, at, view, snapshot } = review;
    const now = timeline.one("clock", "now", at);
    const turn = now?.turn ? `Turn ${now.turn}${config.turns ? ` of ${config.turns}` : ""}` : "Before play";
    fill(clock, h("b", {}, turn), h("span", {}, now?.result ? "Game over" : now?.phase));
    const totals = config.sides.map(({ id, name, swatch }) =>
      h(
        "div",
        { class: "score", "data-side": id },
        drawing(swatch, "swatch"),
        h("span", {}, name, h("small", {}, `${timeline.one("losses", id, at) ?? 0} lost`)),
        h("b", { title: "Points" }, String(timeline.one("score", id, at) ?? 0)),
      ),
    );
    fill(scores, ...(review.scored ? totals : []));
    if (!changed(snapshot)) return;
    rememberView(view.side);

    const lines = snapshot.branches.filter((line) => !line.undone || line.name === view.branch);
    const branch = select(
      lines.map(({ name }) => [name, name]),
      view.branch,
      { "data-key": "branch", "aria-label": "Line" },
    );
    branch.addEventListener("change", () => review.go({ branch: branch.value, at: "end", compare: undefined }));
    const side = select([["", "Umpire"], ...views(config)], view.side ?? "", {
      "data-key": "side",
      "aria-label": "View",
      disabled: !review.source.send || !!config.only,
    });
    side.addEventListener("change", async () => {
      const wanted = side.value;
      side.value = view.side ?? "";
      if (await mayChange(review, view.side, wanted)) await review.go({ as: wanted });
    });
    const place = { branch: view.branch, as: view.side ?? undefined };
    const tab = (/** @type {string} */ name, /** @type {string} */ href) => h("a", { href, target: "_blank" }, name);
    fill(
      pickers,
      field("Line", branch),
      field("View", side),
      review.source.send && tab("Projector", link({ ...place, view: "projector" })),
      review.source.send && tab("Report", reportLink({ ...place, as: view.side ?? reportView(config) })),
      served && button("Files", () => shareAndCheck(review), { "data-key": "files", class: "files" }),
      button("Keys", () => showKeys(review), { "data-key": "keys" }),
    );
  });
  const home =
    served?.home &&
    h("a", { class: "all-games", href: "../../", title: "All games", "aria-label": "All games" }, icon("back"));
  return h("header", { class: "page-header" }, h("p", { class: "name" }, home, config.title), clock, scores, pickers);
}

/** @param {import("./address.js").Address} place */
const reportLink = (place) => `report${addressOf("report", place).search}`;

/** The view that a report has unless another is chosen. @param {Review["config"]} config */
const reportView = ({ masked, spectator }) => (masked && spectator) || undefined;

/** @param {Review} review */
function shareAndCheck({ config, view, snapshot }) {
  gameFiles({
    base: "",
    name: served ? gameName(served.file) : config.title,
    lines: [...new Set([view.branch, ...snapshot.branches.map(({ name }) => name)])],
    sides: Object.fromEntries(views(config)),
    usual: reportView(config),
    only: view.side,
    ask: false,
  });
}
