/** The panel with the scenario's text, and the messages of `check` beside it. */

/** @import { Panel, Problem } from "./editor-types.js" */
/** @import { Work } from "./editor-work.js" */
import { button, changes, fill, h, quiet } from "./dom.js";

/** @param {Work} work @returns {Panel & { show: () => void }} */
export function rulesPanel(work) {
  const box = h("textarea", {
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "The scenario's text",
  });
  const [numbers, messages] = [h("div"), h("div", { class: "messages", role: "status" })];
  const [renumbered, rechecked] = [changes(), changes()];
  box.addEventListener("input", () => work.type(box.value));
  box.addEventListener("scroll", () => numbers.style.setProperty("translate", `0 ${-box.scrollTop}px`));

  /** @param {number} line */
  function goTo(line) {
    const lines = box.value.split("\n");
    const at = Math.min(line, lines.length) - 1;
    const start = lines.slice(0, at).reduce((sum, text) => sum + text.length + 1, 0);
    box.focus();
    box.setSelectionRange(start, start + lines[at].length);
    box.scrollTo(0, at * Number.parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 3);
  }

  /** @param {Problem} problem @param {number} k */
  function message({ line, key, text, level }, k) {
    const where = line ? button(`Line ${line}`, () => goTo(line), { class: "link", "data-key": `message ${k}` }) : null;
    const heading = h("b", {}, level === "error" ? "Error " : "Warning ", where);
    return h("li", { class: level }, heading, key && h("code", {}, key), text[0].toUpperCase() + text.slice(1));
  }

  function show() {
    const { text, check } = work;
    if (box.value !== text) {
      // The caret goes to the change, which an undo would otherwise leave out of sight.
      const old = box.value;
      const same = text.split("").findIndex((letter, k) => letter !== old[k]);
      box.value = text;
      box.selectionStart = box.selectionEnd = old && same < 0 ? text.length : same;
    }
    const count = text.split("\n").length;
    if (renumbered(count, check)) {
      const levels = new Map(check?.problems.toReversed().map(({ line, level }) => [line, level]));
      fill(numbers, ...Array.from({ length: count }, (_, k) => h("div", { class: levels.get(k + 1) }, String(k + 1))));
    }
    if (!check || !rechecked(check)) return;
    const verdict = h("p", { class: "verdict" }, check.ok ? "This can be played." : "This cannot be played yet.");
    fill(messages, verdict, h("ul", {}, ...check.problems.map(message)), check.bots && quiet(check.bots));
  }

  const source = h("div", { class: "source" }, h("div", { class: "numbers", "aria-hidden": "true" }, numbers), box);
  const beside = h(
    "div",
    { class: "beside", tabindex: 0, role: "group", "aria-label": "What the check found" },
    messages,
  );
  return { element: h("div", { class: "rules" }, source, beside), show };
}
