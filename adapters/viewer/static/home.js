/** The home page: a folder's games, and the ways to add one. */

/** @import { Result } from "./sheet.js" */
import { button, changes, fill, h, quiet } from "./dom.js";
import { gameFiles, gameName } from "./game-files.js";
import { chooseScenario, editorPage } from "./home-editor.js";
import { gamePage, startGame } from "./home-start.js";
import { requestJSON } from "./request.js";
import { Outcome } from "./sheet.js";

/**
 * As in adapters/web/listing.py and routes/home.py.
 * @typedef {{ file: string, changed: number, kind: "unread" | "playing" | "over" | "damaged" | "foreign", title: string,
 *   turn: string, standing: string, sides: Record<string, string>, lines: string[], secrets: boolean }} ListedGame
 * @typedef {{ folder: string, only: string | null, writable: boolean, limits: { game: number, text: number },
 *   games: ListedGame[] }} Home
 */

const POLL_MILLISECONDS = 2000;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const [where, list, trouble] = [quiet(""), h("ul", { class: "games" }), h("p", { class: "problem", role: "alert" })];
const [outcome, changed] = [new Outcome(), changes()];
const picker = h("input", { type: "file", multiple: true, hidden: true });
const hint = quiet("");
const editing = button("Make or edit a scenario", () =>
  outcome.run("Finding the scenarios…", () => chooseScenario(home.folder, WHEN).then(() => undefined)),
);
const adding = h(
  "div",
  { class: "adding", hidden: true },
  button("Start a game", () => start(), { class: "primary" }),
  button("Open a file…", () => picker.click()),
  editing,
  picker,
  hint,
);
/** @type {Home} It is set before any control is shown. */
let home;

const MODULE = /\.vmod$/i;
const megabytes = (/** @type {number} */ bytes) => `${bytes / 2 ** 20} MB`;

async function refresh() {
  home = await requestJSON("api/games");
  if (!changed(JSON.stringify(home))) return;
  const { folder, writable, games } = home;
  fill(where, `In ${folder}${writable ? "" : ", which is read-only"}`);
  fill(hint, "Or drop one here: a game, an export, a scenario with its pictures, or VASSAL's logs with their module.");
  [adding.hidden, editing.hidden] = [!writable, Boolean(home.only)];
  fill(list, ...games.map(row), games.length === 0 && h("li", { class: "empty" }, "There are no games here yet."));
}

/** @param {ListedGame} game */
function row({ file, changed, kind, title, turn, standing, sides, lines, secrets }) {
  const name = gameName(file);
  const opens = kind === "playing" || kind === "over";
  /** @param {string} label @param {() => unknown} action */
  const act = (label, action) => button(label, action, { "data-key": `act ${file}`, "aria-label": `${label} ${name}` });
  const share = () => gameFiles({ base: gamePage(file), name, lines, sides, only: home.only, ask: secrets });
  const salvage = () => run(`Salvaging ${file}…`, () => requestJSON("api/salvage", {}, { file }));
  return h(
    "li",
    { "data-kind": kind },
    h(
      "div",
      { class: "which" },
      opens ? h("a", { href: gamePage(file), "data-key": `open ${file}` }, name) : h("b", {}, file),
      h("small", {}, [title, WHEN.format(changed * 1000)].filter(Boolean).join(" · ")),
    ),
    h(
      "div",
      { class: "standing" },
      h("span", {}, standing || "Reading…"),
      h("small", {}, kind === "over" ? "Game over" : turn),
    ),
    opens && act("Share and check", share),
    kind === "damaged" && home.writable && !home.only && act("Salvage", salvage),
  );
}

/** @param {string} [scenario] */
function start(scenario) {
  return outcome.run("Finding the scenarios…", () => startGame(home.only, scenario).then(() => undefined));
}

/**
 * Change the folder, and offer what follows.
 * @param {string} doing @param {() => Promise<Result>} work @param {File[]} [files] To send again, once told where to.
 */
async function run(doing, work, files = []) {
  const again = (/** @type {string} */ into) => run("Reading…", () => send(files, into), files);
  await outcome.run(
    doing,
    () => work().finally(refresh),
    ({ game, scenario, choices = [] }) => [
      game && button("Open the game", () => location.assign(gamePage(game)), { class: "primary" }),
      scenario && button("Start a game with it", () => start(scenario), { class: "primary" }),
      scenario &&
        !home.only &&
        !MODULE.test(scenario) &&
        button("Edit it", () => location.assign(editorPage({ file: scenario }))),
      ...choices.map((into) => button(into ? `Continue ${into}` : "Make a new game", () => again(into))),
    ],
  );
  outcome.element.querySelector("button")?.focus({ preventScroll: true });
}

/**
 * @param {File[]} files One, or several of VASSAL's logs.
 * @param {string} [into] The game that they are to continue, or "" for a new one.
 * @returns {Promise<Result>}
 */
async function send(files, into) {
  const [{ name }] = files;
  const body = new Blob(files);
  const most = /\.(txt|toml)$/i.test(name) ? home.limits.text : home.limits.game;
  if (body.size > most) throw new Error(`${name} is larger than the limit for such a file, ${megabytes(most)}.`);
  const size = files.map((file) => String(file.size));
  return requestJSON("api/upload", { name: files.map((file) => file.name), size, into }, body);
}

/** Pictures and modules go first, so that the rest find them. @param {File[]} first @param {File[]} rest */
async function sendTogether(first, rest) {
  if (rest.length > 1 && rest.some(({ name }) => /\.(hotwash|jsonl|txt|toml)$/i.test(name))) {
    throw new Error("Drop one file at a time, or one scenario with its pictures, or VASSAL's logs with their module.");
  }
  for (const file of first) await send([file]);
  const names = first.map(({ name }) => name).join(", ");
  if (rest.length === 0) return { ok: true, verdict: `These are now in this folder: ${names}.` };
  const result = await send(rest);
  return { ...result, details: [...(names ? [`With it came: ${names}.`] : []), ...(result.details ?? [])] };
}

/** @param {FileList | null | undefined} list */
function take(list) {
  const files = [...(list ?? [])];
  const first = files.filter(({ type, name }) => type.startsWith("image/") || MODULE.test(name));
  const rest = files.filter((file) => !first.includes(file));
  if (files.length === 1) run(`Reading ${files[0].name}…`, () => send(files), files);
  else if (files.length) run("Reading the files…", () => sendTogether(first, rest), rest);
}

picker.addEventListener("change", () => {
  take(picker.files);
  picker.value = "";
});
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    event.preventDefault();
    adding.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    document.querySelector("dialog")?.close();
    take(event.dataTransfer?.files);
  });
}
// Whoever opens a game from here may not be the one who last had this window.
addEventListener("pageshow", () => sessionStorage.clear());
document.getElementById("home")?.append(where, adding, trouble, outcome.element, list);

for (;;) {
  const unread = await refresh().then(
    () => {
      fill(trouble);
      return home.games.some((game) => game.kind === "unread");
    },
    (error) => trouble.textContent !== error.message && fill(trouble, error.message),
  );
  if (!unread) await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
}
