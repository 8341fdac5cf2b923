/** A job on the server, shown as its progress with a button to stop it. */

/** @import { JobHandle } from "./dispute-types.js" */
/** @import { Review } from "./review.js" */
/** @import { JobStatus } from "./types.js" */
import { button, fill, h } from "./dom.js";

const POLL_MILLISECONDS = 300;
const SECONDS_TO_JUDGE_PACE = 4;

/** A length of time, no more exact than a guess at it can be. @param {number} seconds */
export function roughly(seconds) {
  if (seconds < 8) return "a few seconds";
  if (seconds < 55) return `about ${Math.round(seconds / 10) * 10} seconds`;
  if (seconds < 90) return "about a minute";
  return seconds < 5400 ? `about ${Math.round(seconds / 60)} minutes` : `about ${Math.round(seconds / 3600)} hours`;
}

/** @param {JobHandle} handle */
export const jobPath = ({ job, token }, action = "") => `jobs/${job}${action}?token=${token}`;

/**
 * Wait for a job's result. It gives null if something else has been put in `output` meanwhile.
 * @param {Review} review @param {HTMLElement} output @param {JobHandle} handle
 * @param {() => unknown} [meanwhile] It is called each time that the job is found to be still running.
 */
export async function follow({ view, source }, output, handle, meanwhile) {
  const bar = h("progress", { "aria-label": "Games played" });
  // If the server cannot be reached, the next poll says so.
  const stop = () => source.send?.(jobPath(handle, "/stop"), view, {}).catch(() => {});
  const left = h("small");
  const progress = h("div", { class: "buttons progress" }, bar, button("Stop", stop), left);
  fill(output, progress);
  try {
    while (output.contains(bar)) {
      /** @type {JobStatus} */
      const job = await (source.send?.(jobPath(handle), view) ?? {});
      if (job.error) throw new Error(job.error);
      if (!job.running) return output.contains(bar) ? job.result : null;
      if (job.done) Object.assign(bar, { max: job.total, value: job.done });
      if (job.done && job.seconds > SECONDS_TO_JUDGE_PACE) {
        left.textContent = `${roughly((job.seconds * (job.total - job.done)) / job.done)} left`;
      }
      await meanwhile?.();
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
    return null;
  } finally {
    progress.remove();
  }
}
