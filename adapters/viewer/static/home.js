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

const megabytes = (/** @type {number} */ bytes) => `${bytes / 2 ** 20} MB`;

async function refresh() {
  home = await requestJSON("api/games");
  if (!changed(JSON.stringify(home))) return;
  const { folder, writable, limits, games } = home;
  fill(where, `In ${folder}${writable ? "" : ", which is read-only"}`);
  fill(
    hint,
    `Or drop one here: a game or an export of up to ${megabytes(limits.game)}, `,
    `or a transcript or a scenario of up to ${megabytes(limits.text)}. Drop a scenario's pictures with it.`,
  );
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

/** Change the folder, and offer what follows. @param {string} doing @param {() => Promise<Result>} work @param {File} [file] */
async function run(doing, work, file) {
  await outcome.run(
    doing,
    () => work().finally(refresh),
    ({ game, scenario, choices = [] }) => [
      game && button("Open the game", () => location.assign(gamePage(game)), { class: "primary" }),
      scenario && button("Start a game with it", () => start(scenario), { class: "primary" }),
      scenario && !home.only && button("Edit it", () => location.assign(editorPage({ file: scenario }))),
      ...choices.map((into) => file && button(into ? `Continue ${into}` : "Make a new game", () => upload(file, into))),
    ],
  );
  outcome.element.querySelector("button")?.focus({ preventScroll: true });
}

/** @param {File} file @param {string} [into] @returns {Promise<Result>} */
async function send(file, into) {
  const most = /\.(txt|toml)$/i.test(file.name) ? home.limits.text : home.limits.game;
  if (file.size > most) throw new Error(`${file.name} is larger than the limit for such a file, ${megabytes(most)}.`);
  return requestJSON("api/upload", { name: file.name, into }, file);
}

/** @param {File} file @param {string} [into] The game that it is to continue, or "" for a new one. */
const upload = (file, into) => run(`Reading ${file.name}…`, () => send(file, into), file);

/** The pictures go first, so that their scenario finds them. @param {File[]} pictures @param {File[]} others */
async function sendTogether(pictures, others) {
  if (others.length > 1 || others.some(({ name }) => !/\.toml$/i.test(name))) {
    throw new Error("Drop one file at a time, or one scenario with its pictures.");
  }
  for (const picture of pictures) await send(picture);
  const names = pictures.map(({ name }) => name).join(", ");
  if (others.length === 0) return { ok: true, verdict: `These pictures are now in this folder: ${names}.` };
  return { ...(await send(others[0])), details: [`With it came: ${names}.`] };
}

/** @param {FileList | null | undefined} list */
function take(list) {
  const files = [...(list ?? [])];
  const pictures = files.filter(({ type }) => type.startsWith("image/"));
  const others = files.filter((file) => !pictures.includes(file));
  if (files.length === 1) upload(files[0]);
  else if (files.length) run("Reading the files…", () => sendTogether(pictures, others));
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
