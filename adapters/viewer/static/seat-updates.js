/** Follows a shared game: the server says when it changes, and a page that has been away catches up. */

/** @import { Review } from "./review.js" */
import { addressOf } from "./request.js";

const RETRY_MILLISECONDS = 3000;
const FORBIDDEN = 403;
const WRITE_MILLISECONDS = 50;
/** The server speaks every 15 seconds, so a longer silence is a connection that has died unnoticed. */
const SILENCE_MILLISECONDS = 40_000;

/**
 * @param {Review} review
 * @param {() => Promise<void>} load Fetches what is new.
 * @param {(cause: string, forbidden?: boolean) => void} tell Is given why the game cannot be followed, or "" once it can be.
 */
export function followUpdates(review, load, tell) {
  /** @type {EventSource | null} */
  let source = null;
  let [timer, behind, loading] = [0, false, false];

  const catchUp = async () => {
    behind = true;
    if (loading) return;
    loading = true;
    try {
      while (behind) {
        // A write loads its own result, which must not be taken for someone else's.
        while (review.writing) await new Promise((resolve) => setTimeout(resolve, WRITE_MILLISECONDS));
        behind = false;
        await load();
      }
      tell("");
    } catch (error) {
      if (error instanceof Error) tell(error.message, error.cause === FORBIDDEN);
      else tell(String(error));
      connectAfter(RETRY_MILLISECONDS);
    } finally {
      loading = false;
    }
  };
  const connectAfter = (/** @type {number} */ milliseconds) => {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  };
  const connect = () => {
    source?.close();
    source = new EventSource(addressOf("api/updates"));
    source.addEventListener("message", ({ data }) => {
      connectAfter(SILENCE_MILLISECONDS);
      if (data === review.snapshot.seat?.version) tell("");
      else catchUp();
    });
    source.addEventListener("error", () => {
      source?.close();
      connectAfter(RETRY_MILLISECONDS);
      catchUp();
    });
    connectAfter(SILENCE_MILLISECONDS);
  };
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}
