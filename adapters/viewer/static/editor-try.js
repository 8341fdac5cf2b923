/** The panel that tries an action on a game that is never stored. */

/** @import { MapView } from "./editor-map.js" */
/** @import { Panel, Preview } from "./editor-types.js" */
/** @import { Work } from "./editor-work.js" */
/** @import { Point, Question, Why } from "./types.js" */
import { dice, outcomes } from "./dice.js";
import { button, changes, field, fill, form, h, quiet } from "./dom.js";
import { buttons, hint, offer, pair, say, stack } from "./editor-controls.js";
import { unitAt } from "./editor-geometry.js";
import { line } from "./editor-map.js";
import { requestJSON } from "./request.js";

/** @typedef {{ note: string, story: string[], rolls: Why[], question: Question | null }} Tried As in adapters/editor/trial.py. */

/** @param {Work} work @param {MapView} map @returns {Panel} */
export function tryPanel(work, map) {
  const [action, unit, target] = [h("select"), h("select"), h("select")];
  const [next, shown, refusal] = [hint(), stack(), h("p", { class: "problem", role: "alert" })];
  const redrawn = changes();
  /** @type {string[]} */
  let answers = [];
  let [seed, latest, tapsTarget] = [1, 0, false];
  const go = button("Try it", begin, { class: "primary" });
  const choices = stack(field("Action", action), pair(field("By", unit), field("Against", target)), buttons(go));
  choices.addEventListener("change", cancel);

  function cancel() {
    latest++;
    fill(shown);
    fill(refusal);
    const ends = [unit, target].map((menu) => work.preview?.units.find(({ id }) => id === menu.value)?.at);
    const found = ends.filter((at) => at != null);
    map.mark(line(found), ...found.slice(1).map((at) => map.dot(at)));
  }

  function begin() {
    [answers, seed] = [[], crypto.getRandomValues(new Uint32Array(1))[0]];
    fill(shown);
    return ask([]);
  }

  /** @param {string[]} words */
  async function ask(words) {
    const turn = ++latest;
    const attempt = {
      action: action.value,
      unit: unit.value || null,
      target: target.value || null,
      answers: words,
      seed,
    };
    try {
      const tried = await requestJSON("/api/editor/try", {}, { text: work.text, attempt });
      if (turn !== latest) return;
      answers = words;
      fill(refusal);
      show(tried);
    } catch (error) {
      if (turn === latest) fill(refusal, /** @type {Error} */ (error).message);
      refusal.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {Tried} tried */
  function show({ note, story, rolls, question }) {
    const last = question ? asking(question) : buttons(button("Try again", begin));
    const told = h("ol", { class: "story" }, ...story.map((sentence) => h("li", {}, sentence)));
    fill(shown, note && quiet(note), told, ...rolls.map(explained), last);
    last.querySelector("button")?.focus({ preventScroll: true });
    last.scrollIntoView({ block: "nearest" });
  }

  /** @param {Question} question */
  function asking({ prompt, odds, options, asks, form: described }) {
    const answer = (/** @type {string} */ word) => ask([...answers, word]);
    const rolled = asks === "dice";
    const input = h("input", { name: "word", required: true });
    const typed = field(rolled ? "Or type the dice that you rolled" : "Your answer", input);
    const element = stack(
      h("p", { class: "prompt" }, prompt),
      outcomes(odds),
      buttons(
        rolled && button("Roll", () => answer("roll"), { class: "primary" }),
        ...options.map(({ word, name }) => button(name, () => answer(word))),
      ),
      (rolled || described) &&
        form(({ word }) => answer(word), h("div", { class: "inline" }, typed, h("button", {}, "Enter"))),
    );
    // The focus is on Roll, which the space between two faces would press.
    element.addEventListener("keydown", ({ key }) => /^\d$/.test(key) && input.focus());
    return element;
  }

  /** @param {Preview} preview */
  function update(preview) {
    const { actions, units } = preview;
    choices.hidden = actions.length === 0;
    go.disabled = work.check?.ok === false;
    const ready = "Choose an action, or tap a counter and then its target. Nothing is stored.";
    say(
      next,
      go.disabled ? "First mend the errors under Rules." : choices.hidden ? "The rules have no action yet." : ready,
    );
    if (!redrawn(preview)) return;
    offer(action, actions);
    offer(unit, units);
    const enemy = units.find(({ side }) => side !== units[unit.selectedIndex].side);
    offer(target, [{ id: "", name: "Nobody" }, ...units], target.value || enemy?.id);
    cancel();
  }

  /** @param {Point} point */
  function tap(point) {
    const tapped = unitAt(work.preview, point);
    if (!tapped) return;
    (tapsTarget ? target : unit).value = tapped.id;
    cancel();
    if (tapsTarget && !go.disabled && !choices.hidden) begin();
    tapsTarget = !tapsTarget;
  }

  return { element: stack(next, choices, shown, refusal), update, tap, cancel };
}

/** @param {Why} why */
function explained({ roll, table, rules }) {
  return h(
    "section",
    { class: "stack explained" },
    roll && h("div", { class: "thrown" }, dice(roll), h("p", {}, roll.facts.join(" "))),
    outcomes(table),
    ...rules.map(({ title, text }) => h("details", {}, h("summary", {}, `The rule: ${title}`), h("p", {}, text))),
  );
}
