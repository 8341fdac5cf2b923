/** The position, branch and viewpoint live in the address, so that any moment can be sent as a link. */

/** @import { Review } from "./review.js" */
import { seat, viewFor } from "./viewpoint.js";

/**
 * A line's name passes to another line when one is made main or undone. So beside an event's number, `line` holds
 * the start of the id of the line that had the name.
 * @typedef {{ branch?: string, at?: string, as?: string, compare?: string, view?: string, line?: string }} Address
 */

const ID_LETTERS = 8;
const PROJECTOR = { view: "projector" };

/** @param {string} stream The ids of a game and of one of its lines. A report never changes, and has none. */
export const lineId = (stream) => stream.split(".").at(1)?.slice(0, ID_LETTERS);

/** @returns {Address} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Address} address */
export function link(address) {
  return `#${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`;
}

/** Show what the window's address names, or as much of it as there is. The view is never the umpire's by mistake. @param {Review} review */
export async function openAddress(review) {
  const named = readAddress();
  const address = { ...named, as: await viewFor(review, named.as) };
  if (seat) Object.assign(address, { compare: undefined, line: undefined }, seat.kind === "projector" && PROJECTOR);
  if (await review.attempt(() => review.open(address))) await review.attempt(() => followLine(review, address));
  else if (!review.snapshot || (address.as && address.as !== review.view.side)) await review.open({ as: address.as });
  // A report has one view. With a position in its address it would open at the replay, past its first screen.
  if (!review.source.send && !named.as) return;
  if ((named.as ?? "") !== (review.view.side ?? "")) history.replaceState(null, "", link(review.address));
}

/** Find a link's event on the line that has it now. @param {Review} review @param {Address} address */
async function followLine(review, address) {
  const { at = "", line } = address;
  const { send } = review.source;
  if (!send || !line || !/^\d+$/.test(at) || line === lineId(review.snapshot.stream)) return;
  const { branch, notice } = await send(`link?${new URLSearchParams({ at, line })}`, review.view);
  if (branch) {
    await review.open({ ...address, branch });
    history.replaceState(null, "", link(review.address));
  }
  review.notify(notice ?? "");
}

let waiting = 0;

/**
 * Browsers ration changes to the address, so while the cursor is dragged only the last one is made.
 * @param {Address} address
 * @param {boolean} remember Whether the Back button should return to where we were.
 */
export function writeAddress(address, remember) {
  clearTimeout(waiting);
  const [was, hash] = [location.hash, link(address)];
  if (hash === was) return;
  if (remember) history.pushState(null, "", hash);
  else waiting = setTimeout(() => location.hash === was && history.replaceState(null, "", hash), 120);
}
