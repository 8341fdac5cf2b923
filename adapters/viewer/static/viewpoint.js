/**
 * Whose view a window shows. An address can narrow the view, but only a person's choice can widen it:
 * so neither Back, a new window nor a slip in a link gives a secret away.
 */

/** @import { Review } from "./review.js" */
/** @import { Seat } from "./seat-types.js" */
/** @import { Config } from "./types.js" */
import { button, h, quiet } from "./dom.js";
import { sheet } from "./sheet.js";

/**
 * What the server says. A report has none.
 * @type {{ game: string, file: string, secrets: boolean, bots: string[], home: boolean, seat?: Seat } | null}
 */
export const served = JSON.parse(document.getElementById("served")?.textContent ?? "null");

/** The seat of a shared game that limits this window. The umpire's limits nothing. */
export const seat = served?.seat && served.seat.kind !== "umpire" ? served.seat : null;

const UMPIRE = "";
const KEY = `view of ${served?.game} at ${location.pathname}`;

/** Every view but the umpire's, by id and name. @param {Config} config @returns {[string, string][]} */
export function views({ sides, spectator, only }) {
  /** @type {[string, string][]} */
  const named = sides.map(({ id, name }) => [id, name]);
  const nobody = only && !named.some(([id]) => id === only) ? only : spectator;
  return nobody ? [...named, [nobody, "Spectator"]] : named;
}

/** Keep the view through a reload. A new window has its own storage, and starts with none. @param {string | null} side */
export function rememberView(side) {
  try {
    if (served) sessionStorage.setItem(KEY, side ?? UMPIRE);
  } catch {
    // With storage turned off, a reload asks again.
  }
}

function rememberedView() {
  try {
    return sessionStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/**
 * The side in whose view to open an address, with "" for the umpire.
 * @param {Review} review @param {string | undefined} named The side that the address names.
 */
export async function viewFor(review, named) {
  if (!served || review.config.only) return seat ? (review.config.only ?? undefined) : named;
  const held = review.snapshot ? (review.view.side ?? UMPIRE) : rememberedView();
  if (!named) return held ?? (served.secrets ? chooseView(review, "This game has secrets.", null) : UMPIRE);
  const side = views(review.config).find(([id]) => id === named.toLowerCase())?.[0];
  if (!side) return chooseView(review, `That link is for “${named}”, which is not a side in this game.`, held);
  return (await mayChange(review, held, side)) ? side : (held ?? side);
}

/**
 * Whether to go from one view to another. Leaving a side's view is asked about, if it could show more.
 * @param {Review} review @param {string | null} from @param {string} to
 */
export async function mayChange(review, from, to) {
  if (!from || from === to || to === review.config.spectator || (to !== UMPIRE && !served?.secrets)) return true;
  const [here, there] = [review.side(from)?.name ?? "the spectator", review.side(to)?.name];
  const warning = there ? `It shows what only ${there} should know.` : "It shows every side's secrets.";
  /** @type {[string, string][]} */
  const answers = [
    [from, `Stay with ${here}`],
    [to, there ? `Show the view of ${there}` : "Show the umpire's view"],
  ];
  return (
    (await ask(there ? `Change to the view of ${there}?` : "Change to the umpire's view?", warning, answers, from)) ===
    to
  );
}

/** @param {Review} review @param {string} cause @param {string | null} held */
function chooseView(review, cause, held) {
  /** @type {[string, string][]} */
  const answers = views(review.config).map(([id, name]) => [
    id,
    served?.bots.includes(id) ? `${name} (played by a bot)` : name,
  ]);
  return ask("Whose view?", cause, [...answers, [UMPIRE, "The umpire, with every secret"]], held);
}

/**
 * @param {string} title @param {string} text @param {[string, string][]} answers
 * @param {string | null} dismissed The answer if the dialog is closed. With none, it stays until it is answered.
 * @returns {Promise<string>}
 */
function ask(title, text, answers, dismissed) {
  return new Promise((resolve) => {
    let answer = dismissed;
    const buttons = answers.map(([value, label]) =>
      button(label, () => {
        answer = value;
        dialog.close();
      }),
    );
    const back = dismissed === null && served?.home && h("a", { href: "../../" }, "See all the games");
    const dialog = sheet(title, quiet(text), h("div", { class: "stack" }, ...buttons), back);
    dialog.classList.add("question");
    if (dismissed === null) dialog.querySelector(".close")?.remove();
    buttons[0].focus();
    dialog.addEventListener("close", () => resolve(answer ?? ask(title, text, answers, dismissed)));
  });
}
