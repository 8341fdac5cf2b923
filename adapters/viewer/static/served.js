/** The page as `hotwash serve` shows it: the game comes from the server, and is followed as it is played. */

/** @import { View } from "./types.js" */
import { start } from "./viewer.js";

const POLL_MILLISECONDS = 500;
const LONGEST_CATCH_UP = 40;
const UNREACHABLE = "Hotwash is not answering. Is `hotwash serve` still running?";

/** Whether a request has gone unanswered since the server was last heard from. */
let unreachable = false;

/** @param {string} path @param {View} view @param {object} [body] With one, the request changes something. */
async function send(path, view, body) {
  const address = new URL(`api/${path}`, location.href);
  address.searchParams.set("branch", view.branch);
  if (view.side) address.searchParams.set("as", view.side);
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(address, body && post).catch(() => {
    unreachable = true;
    throw new Error(UNREACHABLE);
  });
  const reply = await response.json().catch(() => ({ refused: "Hotwash failed. Its terminal says why." }));
  if (!response.ok) throw new Error(reply.refused);
  return reply;
}

const { review, player } = await start({
  snapshot: (view, have) => send(have ? `outlook?stream=${have.stream}&after=${have.length}` : "outlook", view),
  why: (view, n) => send(`why?n=${n}`, view),
  compare: (view, other) => send(`compare?other=${encodeURIComponent(other)}`, view),
  turningPoints: () => null,
  send,
});

/** Load what other windows and the command line have done. A projector plays it through for the room to see. */
async function follow() {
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
  const { at, atEnd, timeline } = review;
  const rows = timeline.rows.length;
  await review.refresh();
  const fresh = review.timeline === timeline ? timeline.rows.length - rows : 0;
  if (review.projector && atEnd && !player.playing && fresh > 1 && fresh <= LONGEST_CATCH_UP) {
    review.seek(at);
    player.toggle();
  } else if (review.projector && !player.playing) review.seek(review.timeline.length);
}

for (let failing = false; ; ) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS * (failing ? 6 : 1)));
  failing = !(await review.attempt(follow));
}
