/** The dialog that writes a game's report, exports it, verifies it and audits it. Home and the viewer both open it. */

/** @import { Result } from "./sheet.js" */
import { button, field, h, quiet, select } from "./dom.js";
import { request, requestJSON } from "./request.js";
import { Outcome, sheet } from "./sheet.js";

/**
 * @typedef {object} Game
 * @property {string} base The address of its page.
 * @property {string} name
 * @property {string[]} lines The first is chosen to begin with.
 * @property {Record<string, string>} sides The name of each.
 * @property {string | null} only The one side whose view may be used, if that is fixed.
 * @property {string} [usual] The view to begin with, if not the umpire's.
 * @property {boolean} ask Whether a view has to be chosen, so that the umpire's is never used unasked.
 */

const UMPIRE = "*";
/** Each kind of download: its button, the end of its file's name, and what it is. */
const KINDS = {
  html: ["Web page", ".html", "The report, with the viewer inside. It opens in any browser, with no network."],
  md: ["For a forum", ".zip", "The report as Markdown, with its maps as pictures."],
  gif: ["Animated replay", ".gif", "The map, turn by turn, as a moving picture to post with the report."],
  jsonl: ["Whole game", ".jsonl", "Every line, note and secret. Another player can drop it on their home page."],
  txt: ["Transcript", ".txt", "The orders and dice of this line, as text."],
  csv: ["Spreadsheet", ".csv", "A row for each event of this line."],
};

/** What the game in a file is called. @param {string} file */
export const gameName = (file) => file.replace(/\.hotwash$/i, "");

/** @param {Game} game */
export function gameFiles({ base, name, lines, sides, only, ask, usual }) {
  /** @type {[string, string][]} */
  const views = only ? [[only, sides[only]]] : [[UMPIRE, "The umpire, with every secret"], ...Object.entries(sides)];
  const view = select(ask && !only ? [["", "Choose…"], ...views] : views, usual ?? "", { disabled: !!only });
  const line = select(
    lines.map((branch) => [branch, branch]),
    lines[0],
  );
  const receipt = h("input", { spellcheck: "false", autocomplete: "off" });
  const receiptField = field("An earlier receipt to check, if you have one", receipt);
  const outcome = new Outcome();
  const side = () => (view.value === UMPIRE ? null : view.value);
  const viewChanged = () => {
    receiptField.hidden = !!side();
    outcome.clear();
  };
  view.addEventListener("change", viewChanged);
  viewChanged();

  /** @param {string} doing @param {(query: Record<string, string | null>) => Promise<Result>} work */
  const run = (doing, work) =>
    outcome.run(doing, async () => {
      if (view.value) return work({ branch: line.value, as: side() });
      view.focus();
      return { ok: false, verdict: "This game has secrets. First choose whose view to use." };
    });

  /** @param {keyof KINDS} kind */
  const download = (kind) => {
    const [label, ending, about] = KINDS[kind];
    return button(label, () =>
      run("Writing…", async (query) => {
        const parts = [name, query.branch !== "main" && query.branch, query.as].filter(Boolean);
        const file = parts.join("-").replace(/[^\p{L}\p{N}]+/gu, "-") + ending;
        save(await (await request(`${base}api/download`, { ...query, kind })).blob(), file);
        const seen = query.as && `It holds only this view: ${sides[query.as]}.`;
        const details = seen
          ? [kind === "jsonl" ? "One side's view cannot be made into a game." : about, seen]
          : [about];
        return { ok: true, verdict: `${file} is in your downloads.`, details };
      }),
    );
  };
  const verify = () =>
    run("Verifying…", (query) => requestJSON(`${base}api/verify`, { ...query, receipt: side() ? "" : receipt.value }));
  const audit = () => run("Judging every step again…", (query) => requestJSON(`${base}api/audit`, query));
  const row = (/** @type {Node[]} */ ...buttons) => h("div", { class: "buttons" }, ...buttons);

  return sheet(
    `Share and check ${name}`,
    h("div", { class: "pair" }, field("As seen by", view), lines.length > 1 && field("Line", line)),
    h("section", {}, h("h3", {}, "Write a report"), row(download("html"), download("md"), download("gif"))),
    h("section", {}, h("h3", {}, "Export"), row(download("jsonl"), download("txt"), download("csv"))),
    h(
      "section",
      {},
      h("h3", {}, "Check"),
      quiet("Verify checks that nothing in the file was altered. Audit judges every step again by the rules."),
      receiptField,
      row(button("Verify", verify), button("Audit", audit)),
    ),
    outcome.element,
  );
}

/** @param {Blob} contents @param {string} name */
function save(contents, name) {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
