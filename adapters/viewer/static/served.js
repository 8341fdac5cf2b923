/** The page as `hotwash serve` shows it: the game comes from the server, and is followed as it is played. */

/** @import { Snapshot, View } from "./types.js" */
import { addressOf } from "./request.js";
import { seatBar } from "./seat-bar.js";
import { Receipts } from "./seat-receipts.js";
import { followUpdates } from "./seat-updates.js";
import { start } from "./viewer.js";
import { seat, served } from "./viewpoint.js";

const POLL_MILLISECONDS = 500;
const LONGEST_CATCH_UP = 40;
const RESEND_MILLISECONDS = [500, 1500, 4000];
/** What a proxy answers when it cannot reach the server. */
const NO_SERVER = [502, 504];
const UNREACHABLE = seat
  ? "The host's server cannot be reached. This page will catch up when it can be."
  : "Hotwash is not answering. Is `hotwash serve` still running?";

const receipts = served?.seat && new Receipts(served.game, served.seat.name);
const pause = (/** @type {number} */ milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Whether a request has gone unanswered since the server was last heard from. */
let unreachable = false;

/** @type {typeof fetch} */
async function reach(address, options) {
  const response = await fetch(address, options);
  if (NO_SERVER.includes(response.status)) throw new Error(UNREACHABLE);
  return response;
}

/** @param {string} path @param {View} view @param {object} [body] With one, the request changes something. */
async function send(path, view, body) {
  const address = addressOf(`api/${path}`, { branch: view.branch, as: view.side || null });
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let sending = reach(address, body && post);
  // The server logs a seat's order once, however often it arrives.
  for (const wait of seat && path === "answer" ? RESEND_MILLISECONDS : []) {
    sending = sending.catch(() => pause(wait).then(() => reach(address, post)));
  }
  const response = await sending.catch(() => {
    unreachable = true;
    throw new Error(UNREACHABLE);
  });
  const reply = await response.json().catch(() => ({ refused: "Hotwash failed. Its terminal says why." }));
  if (!response.ok) throw new Error(reply.refused, { cause: response.status });
  return reply;
}

/** @param {View} view @param {{ stream: string, length: number }} [have] @returns {Promise<Snapshot>} */
async function snapshot(view, have) {
  const held = receipts?.kept.held.at(-1) ?? "";
  const query = [have && `stream=${have.stream}&after=${have.length}`, held && `held=${held}`].filter(Boolean);
  const shown = await send(`outlook?${query.join("&")}`, view);
  if (shown.seat) receipts?.take(held, shown.seat);
  return shown.seat?.past === "missing" && shown.reel.after ? send("outlook", view) : shown;
}

document.body.classList.toggle("seated", seat !== null);
const { review, player } = await start({
  snapshot,
  why: (view, n) => send(`why?n=${n}`, view),
  compare: (view, other) => send(`compare?other=${encodeURIComponent(other)}`, view),
  analysis: (view) => send("review", view),
  send,
});

/** Ask whether other windows or the command line have done anything. */
async function poll() {
  const { game, version } = await send("pulse", review.view);
  const recovering = unreachable;
  unreachable = false;
  if (recovering) review.notify("");
  if (!review.snapshot.stream.startsWith(game)) {
    history.replaceState(null, "", location.pathname);
    location.reload();
    return;
  }
  // A write loads its own result, which must not be taken for someone else's.
  if (review.writing || (version === review.snapshot.version && !recovering)) return;
  await load();
}

/** Load what others have done. A projector plays it through for the room to see. */
async function load() {
  const { at, atEnd, timeline } = review;
  const rows = timeline.rows.length;
  await review.refresh();
  const fresh = review.timeline === timeline ? timeline.rows.length - rows : 0;
  if (review.projector && atEnd && !player.playing && fresh > 1 && fresh <= LONGEST_CATCH_UP) {
    review.seek(at);
    player.toggle();
  } else if (review.projector && !player.playing) review.seek(review.timeline.length);
}

if (served?.seat && receipts) {
  const bar = seatBar(review, served.seat, receipts);
  document.querySelector(".page-header")?.append(bar.element);
  review.redraw();
  followUpdates(review, load, bar.tell);
} else {
  for (let failing = false; ; ) {
    await pause(POLL_MILLISECONDS * (failing ? 6 : 1));
    failing = !(await review.attempt(poll));
  }
}
