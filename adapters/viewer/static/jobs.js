/** A job on the server, shown as its progress with a button to stop it. */

/** @import { JobHandle } from "./dispute-types.js" */
/** @import { Review } from "./review.js" */
/** @import { JobStatus } from "./types.js" */
import { button, fill, h } from "./dom.js";

const POLL_MILLISECONDS = 300;

/** @param {JobHandle} handle */
export const jobPath = ({ job, token }, action = "") => `jobs/${job}${action}?token=${token}`;

/**
 * Wait for a job's result. It gives null if something else has been put in `output` meanwhile.
 * @param {Review} review @param {HTMLElement} output @param {JobHandle} handle
 */
export async function follow({ view, source }, output, handle) {
  const bar = h("progress", { "aria-label": "Games played" });
  // If the server cannot be reached, the next poll says so.
  const stop = () => source.send?.(jobPath(handle, "/stop"), view, {}).catch(() => {});
  const progress = h("div", { class: "buttons" }, bar, button("Stop", stop));
  fill(output, progress);
  try {
    while (output.contains(bar)) {
      /** @type {JobStatus} */
      const job = await (source.send?.(jobPath(handle), view) ?? {});
      if (job.error) throw new Error(job.error);
      if (!job.running) return output.contains(bar) ? job.result : null;
      if (job.done) Object.assign(bar, { max: job.total, value: job.done });
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
    return null;
  } finally {
    progress.remove();
  }
}
