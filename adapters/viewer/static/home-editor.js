/** The ways into the scenario editor: unsaved work, a new scenario, or a file of the folder. */

/** @import { Child } from "./dom.js" */
import { button, h } from "./dom.js";
import { drafts, keepDraft, titleOf } from "./editor-drafts.js";
import { requestJSON } from "./request.js";
import { sheet } from "./sheet.js";

/** @param {Record<string, string>} query */
export const editorPage = (query) => `/editor/?${new URLSearchParams(query)}`;

/** @param {string} folder @param {Intl.DateTimeFormat} when */
export async function chooseScenario(folder, when) {
  /** @type {{ examples: Record<string, string>, files: string[] }} */
  const { examples, files } = await requestJSON("/api/editor/starts");
  /** @param {Record<string, string>} query @param {string} name @param {Child[]} more */
  const way = (query, name, ...more) => h("li", {}, h("a", { href: editorPage(query) }, name), ...more);
  const group = (/** @type {string} */ title, /** @type {HTMLElement[]} */ ways) =>
    ways.length > 0 && h("section", {}, h("h3", {}, title), h("ul", { class: "ways" }, ...ways));
  const unsaved = [...drafts(folder)].map(([draft, { text, file, changed }]) => {
    const name = file ?? titleOf(text);
    const discard = () =>
      confirm(`Throw away the unsaved work on ${name}?`) && keepDraft(folder, draft, null) && row.remove();
    const row = way(
      { draft },
      name,
      h("small", {}, when.format(changed)),
      button("Discard", discard, { "aria-label": `Discard ${name}` }),
    );
    return row;
  });
  const copies = Object.entries(examples).map(([example, title]) => way({ example }, `A copy of ${title}`));
  sheet(
    "Make or edit a scenario",
    group("Unsaved work", unsaved),
    group("New", [way({}, "A short start", h("small", {}, "Two sides and one table")), ...copies]),
    group(
      "In this folder",
      files.map((file) => way({ file }, file)),
    ),
  );
}
