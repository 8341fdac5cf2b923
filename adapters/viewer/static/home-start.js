/** The form that starts a game. */

import { botName } from "./bots.js";
import { DICE } from "./dice.js";
import { field, fill, h, quiet, select } from "./dom.js";
import { requestJSON } from "./request.js";
import { Outcome, sheet } from "./sheet.js";

/**
 * As in adapters/web/new_games.py.
 * @typedef {{ name: string, title: string, built_in: boolean }} ScenarioChoice
 * @typedef {{ id: string, name: string, automatic: boolean, mission: string }} SideChoice
 * @typedef {{ id: string, adds: string, fixed: boolean }} OptionChoice
 * @typedef {{ id: string, rule: string, doubt: string, values: Record<string, string>, default: string }} ReadingChoice
 * @typedef {{ title: string, briefing: string, sides: SideChoice[], options: OptionChoice[],
 *   readings: ReadingChoice[], bots: string[] }} ScenarioForm
 */

/** @param {string} file */
export const gamePage = (file) => `/games/${encodeURIComponent(file)}/`;

/** @param {string | null} only The one side that this server is for. @param {string} chosen */
export async function startGame(only, chosen = "") {
  /** @type {ScenarioChoice[]} */
  const choices = await requestJSON("/api/scenarios");
  const group = (/** @type {string} */ label, /** @type {boolean} */ builtIn) => {
    const listed = choices.filter((choice) => choice.built_in === builtIn);
    const options = listed.map(({ name, title }) => h("option", { value: name, selected: name === chosen }, title));
    return listed.length > 0 && h("optgroup", { label }, ...options);
  };
  const scenario = h(
    "select",
    { name: "scenario", required: true },
    h("option", { value: "" }, "Choose…"),
    group("Built in", true),
    group("In this folder", false),
  );
  const [details, outcome] = [h("div", { class: "stack" }), new Outcome()];
  const load = async () => {
    const name = scenario.value;
    fill(details);
    outcome.clear();
    if (!name) return;
    const shown = await requestJSON("/api/scenario", { name }).then(
      (about) => questions(about, only),
      (error) => [h("p", { class: "problem", role: "alert" }, error.message)],
    );
    if (name === scenario.value) fill(details, ...shown);
  };
  scenario.addEventListener("change", load);
  const form = h(
    "form",
    { class: "stack", autocomplete: "off" },
    field("Scenario", scenario),
    details,
    outcome.element,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    outcome.run("Setting out the table…", async () => {
      const { game } = await requestJSON("/api/games", {}, answers(new FormData(form)));
      dialog.close();
      location.assign(gamePage(game));
      return undefined;
    });
  });
  const dialog = sheet("Start a game", form);
  scenario.focus();
  await load();
}

/** @param {ScenarioForm} about @param {string | null} only */
function questions(about, only) {
  const folded = (/** @type {string} */ title, /** @type {Node[]} */ parts) =>
    parts.length > 0 && h("details", {}, h("summary", {}, title), h("div", { class: "stack" }, ...parts));
  return [
    h("p", { class: "briefing" }, about.briefing),
    ...about.sides.map((side) => sideRow(side, only && only !== side.id ? [] : about.bots)),
    folded(`Optional rules (${about.options.length})`, about.options.map(optionRow)),
    folded(`Readings of unclear rules (${about.readings.length})`, about.readings.map(readingRow)),
    h(
      "div",
      { class: "pair" },
      field("Name of the game", h("input", { name: "name", placeholder: "Optional" })),
      field("Seed", h("input", { name: "seed", inputmode: "numeric", placeholder: "Optional" })),
    ),
    quiet("A seed makes Hotwash's dice repeatable. Whoever holds the file can then foresee them."),
    h("div", { class: "buttons end" }, h("button", { class: "primary" }, "Start")),
  ];
}

/** @param {SideChoice} side @param {string[]} bots */
function sideRow({ id, name, automatic }, bots) {
  /** @type {[string, string][]} */
  const players = [["", automatic ? "The rules" : "A person"]];
  if (!automatic) for (const bot of bots) players.push([bot, botName(bot)]);
  return h(
    "fieldset",
    { class: "pair" },
    h("legend", {}, name),
    field("Played by", select(players, "", { name: `bots.${id}`, disabled: players.length === 1 })),
    field("Dice", select(DICE, "engine", { name: `dice.${id}` })),
  );
}

/** @param {OptionChoice} option */
function optionRow({ id, adds, fixed }) {
  const box = h("input", { type: "checkbox", name: "options", value: id, checked: fixed, disabled: fixed });
  return h("label", { class: "choice" }, box, h("span", {}, adds, fixed && h("small", {}, " Part of this scenario.")));
}

/** @param {ReadingChoice} reading */
function readingRow(reading) {
  const values = Object.entries(reading.values).map(([value, meaning]) => {
    const radio = h("input", {
      type: "radio",
      name: `readings.${reading.id}`,
      value,
      checked: value === reading.default,
    });
    return h("label", { class: "choice" }, radio, h("span", {}, meaning));
  });
  return h("fieldset", {}, h("legend", {}, reading.rule), quiet(reading.doubt), ...values);
}

/** The form as `NewGame` in adapters/web/new_games.py. @param {FormData} data */
function answers(data) {
  const under = (/** @type {string} */ prefix) =>
    Object.fromEntries(
      [...data]
        .filter(([name, value]) => value && name.startsWith(prefix))
        .map(([name, value]) => [name.slice(prefix.length), value]),
    );
  return {
    scenario: data.get("scenario"),
    name: data.get("name") ?? "",
    seed: data.get("seed") ?? "",
    options: data.getAll("options"),
    readings: under("readings."),
    dice: under("dice."),
    bots: under("bots."),
  };
}
