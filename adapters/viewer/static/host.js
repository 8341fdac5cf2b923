/** The host's page: a link and a QR code for each seat of a game, or a folder's list of games. It shows no play. */

/** @import { SeatKind } from "./seat-types.js" */
import { button, field, fill, form, h, quiet } from "./dom.js";
import { requestJSON } from "./request.js";
import { sheet } from "./sheet.js";

/**
 * As in adapters/web/routes/hosting.py.
 * @typedef {{ name: string, title: string, kind: SeatKind, side: string | null, link: string, code: string,
 *   includes: string[], pages: number, address: string, unsent: boolean }} ListedSeat
 * @typedef {{ title: string, notifies: boolean, seats: ListedSeat[] }} Seats
 */

const ABOUT = {
  umpire: "Sees every secret, and may edit, undo and rule.",
  side: "Orders the whole side.",
  player: "Orders only its own units.",
  spectator: "Sees what every side can see.",
  projector: "The spectators' view, large, for the room.",
};

const SEVERAL =
  "Hand out seats that do not overlap. Keep the whole side's at hand, for units that nobody has and in case someone leaves.";

/** @type {Map<string, boolean>} Whether each side's players' seats are on show. */
const unfolded = new Map();
const root = /** @type {HTMLElement} */ (document.getElementById("seats"));
const problem = h("p", { class: "problem", role: "alert" });

/** @param {() => Promise<unknown>} work @param {Element} told */
async function attempt(work, told = problem) {
  fill(told);
  await work().catch((error) => fill(told, error.message));
}

async function showGames() {
  /** @type {{ games: { file: string, title: string, kind: string }[] }} */
  const { games } = await requestJSON("../api/games");
  const rows = games
    .filter(({ kind }) => kind !== "foreign" && kind !== "damaged")
    .sort((a, b) => a.file.localeCompare(b.file, undefined, { numeric: true }))
    .map(({ file, title }) =>
      h("li", {}, h("a", { href: `../games/${encodeURIComponent(file)}/seats/` }, file), title),
    );
  fill(
    root,
    h("h1", {}, "Seats"),
    h("p", {}, "Choose a game to hand out its seats. ", h("a", { href: "../" }, "Start or add a game")),
    problem,
    rows.length > 0 ? h("ul", { class: "shared-games" }, ...rows) : quiet("This folder has no games yet."),
  );
}

/** @param {Seats} listed */
function showSeats({ title, notifies, seats }) {
  document.title = `Seats · ${title}`;
  const groups = [...new Set(seats.map(({ side }) => side))].sort((a, b) => Number(!a) - Number(!b));
  const cards = (/** @type {ListedSeat[]} */ some) =>
    h("ul", { class: "cards" }, ...some.map((seat) => card(seat, notifies)));
  /** Where sides oppose each other, most have one player each. @param {string} side @param {ListedSeat[]} players */
  const shared = (side, players) =>
    h(
      "details",
      {
        open: unfolded.get(side) ?? (groups.length <= 2 || players.some(({ pages }) => pages > 0)),
        ontoggle: ({ target }) => unfolded.set(side, target.open),
      },
      h("summary", {}, `Several players for ${side}`),
      quiet(SEVERAL),
      cards(players),
    );
  fill(
    root,
    root.dataset.kind === "game" && h("a", { href: "../../../seats/" }, "All games"),
    h("h1", {}, title),
    h("p", {}, "Whoever has a link has that seat, so give each person only their own. To play, open yours."),
    problem,
    ...groups.flatMap((side) => {
      const all = seats.filter((seat) => seat.side === side);
      const players = all.filter(({ kind }) => kind === "player");
      return [
        h("h2", {}, side ?? "The umpire and the audience"),
        cards(all.filter(({ kind }) => kind !== "player")),
        side && players.length > 0 && shared(side, players),
      ];
    }),
  );
}

/** Its code is shown by itself, so that a camera cannot take in another's. @param {ListedSeat} seat @param {boolean} notifies */
function card(seat, notifies) {
  const { name, title, kind, includes, link, pages, address, unsent } = seat;
  const act = (/** @type {string} */ label, /** @type {() => unknown} */ onclick) =>
    button(label, onclick, { "data-key": `${label} ${name}`, "aria-label": `${label}: ${title}` });
  const open = h("a", { href: link, target: "_blank", "aria-label": `Open: ${title}` }, "Open");
  return h(
    "li",
    { "data-seat": name },
    h("header", {}, h("h3", {}, title), pages > 0 && h("span", { class: "badge" }, "connected"), open),
    quiet(includes.length > 0 ? `One player for ${includes.join(" and ")}.` : ABOUT[kind]),
    address &&
      h("p", { class: unsent ? "problem" : "quiet" }, unsent ? "Its last message failed." : "Is sent messages."),
    h(
      "div",
      { class: "buttons" },
      act("Link and QR code", () => showLink(seat)),
      act("Revoke", () => revoke(seat)),
      notifies && (kind === "side" || kind === "player") && act("Messages", () => messages(seat)),
    ),
  );
}

/** @param {ListedSeat} seat */
function showLink({ title, link, code }) {
  const box = h("input", { value: link, readonly: true, onfocus: ({ target }) => target.select() });
  const copied = h("span", { role: "status" });
  // The newer clipboard API is missing from a page without TLS.
  const copy = () => {
    box.select();
    fill(copied, document.execCommand("copy") ? "Copied." : "Copy it from the box.");
  };
  sheet(
    title,
    h("img", { class: "code", src: code, alt: `The QR code for ${title}` }),
    field("Its link", box),
    h("div", { class: "buttons" }, button("Copy the link", copy), copied),
  );
}

/** @param {ListedSeat} seat */
function revoke({ name, title }) {
  const text = "Whoever has this seat loses it at once, with any orders that are waiting. You are shown its new link.";
  change(`Revoke ${title}?`, "Revoke", "revoke", name, quiet(text));
}

/** @param {ListedSeat} seat */
function messages({ name, title, address }) {
  const box = h("input", { name: "address", value: address, placeholder: "ntfy://my-topic" });
  const about = quiet("Any address that Apprise knows. Leave it empty to send none.");
  change(`Tell ${title} when it is their move`, "Save", "notify", name, field("Address", box), about);
}

/** @param {string} title @param {string} verb @param {string} path @param {string} seat @param {Element[]} contents */
function change(title, verb, path, seat, ...contents) {
  const refusal = h("p", { class: "problem", role: "alert" });
  const send = async (/** @type {Record<string, string>} */ values) => {
    const listed = await requestJSON(`../api/seats/${path}`, {}, { ...values, seat });
    dialog.close();
    showSeats(listed);
    if (path === "revoke") showLink(listed.seats.find((/** @type {ListedSeat} */ one) => one.name === seat));
  };
  const parts = h("div", { class: "stack" }, ...contents, refusal, h("button", { class: "primary" }, verb));
  const dialog = sheet(
    title,
    form((values) => attempt(() => send(values), refusal), parts),
  );
}

const load = () =>
  attempt(root.dataset.kind === "folder" ? showGames : async () => showSeats(await requestJSON("../api/seats")));
fill(root, problem);
addEventListener("focus", () => document.querySelector("dialog") || load());
await load();
