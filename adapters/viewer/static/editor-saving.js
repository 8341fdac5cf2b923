/** Saving the scenario: the first time, over a newer save, and before a game is started. */

/** @import { Work } from "./editor-work.js" */
import { button, field, form, h, quiet } from "./dom.js";
import { buttons, stack } from "./editor-controls.js";
import { titleOf } from "./editor-drafts.js";
import { sheet } from "./sheet.js";

/** Gives whether it was saved. @param {Work} work @param {boolean} asNew */
export function save(work, asNew = false) {
  if (asNew || !work.file) return ask(work, "");
  return work.save({}).then(
    () => true,
    (error) => ask(work, error.message),
  );
}

/** @param {Work} work @param {string} refused Why its own file was not written. @returns {Promise<boolean>} */
function ask(work, refused) {
  const refusal = h("p", { class: "problem", role: "alert" }, refused);
  const name = h("input", {
    name: "name",
    required: true,
    value: work.file?.replace(/\.toml$/i, "") ?? titleOf(work.text),
  });
  let [saved, saving] = [false, false];
  /** @param {Parameters<Work["save"]>[0]} how */
  const send = async (how) => {
    if (saving) return;
    saving = true;
    try {
      await work.save(how);
      saved = true;
      dialog.close();
    } catch (error) {
      refusal.textContent = /** @type {Error} */ (error).message;
    }
    saving = false;
  };
  const replace = refused.includes("has been changed") && button("Replace it with mine", () => send({ replace: true }));
  const contents = stack(
    refusal,
    field("Name of the file", name),
    quiet("It goes into the folder of games, with its pictures. A name that is taken gets a number."),
    buttons(h("button", { class: "primary" }, "Save as a new file"), replace),
  );
  const dialog = sheet(
    "Save the scenario",
    form(() => send({ name: name.value }), contents),
  );
  name.select();
  name.focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(saved)));
}
