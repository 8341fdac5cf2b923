/** The umpire drags a counter to a place, and is then asked for the reason. */

/** @import { Board } from "./board.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Review } from "./review.js" */
import { DRAG_PIXELS } from "./camera.js";
import { drawing } from "./dom.js";
import { editTable } from "./edits.js";

/** @param {Review} review @param {Board} board @param {Camera} camera */
export function dragCounters(review, board, camera) {
  const begin = (/** @type {PointerEvent} */ down) => {
    const { unit } = board.under(down);
    const piece = review.timeline.one("piece", `unit/${unit}`, review.at);
    if (!unit || !piece || !down.isPrimary || down.button !== 0 || !review.canEdit || review.snapshot.last_log) return;
    // The camera must not take this for a pan.
    down.stopPropagation();
    camera.dragged = false;
    const ghost = drawing(review.timeline.drawings[piece.svg], "face dragged");
    const drag = new AbortController();
    const { signal } = drag;
    signal.addEventListener("abort", () => ghost.remove());
    const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      camera.dragged ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > 2 * DRAG_PIXELS;
      Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
      if (camera.dragged && !ghost.isConnected) document.body.append(ghost);
    };
    const drop = (/** @type {PointerEvent} */ up) => {
      drag.abort();
      const { place } = board.under(up);
      const onMap = board.frame.contains(document.elementFromPoint(up.clientX, up.clientY));
      if (camera.dragged && onMap && place && place !== piece.place) editTable(review, { unit, place });
    };
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", drop, { signal });
    addEventListener("pointercancel", () => drag.abort(), { signal });
    // On a phone, the page would otherwise scroll under the finger.
    board.frame.addEventListener("touchmove", (event) => event.preventDefault(), { signal, passive: false });
  };
  board.frame.addEventListener("pointerdown", begin, { capture: true });
}
