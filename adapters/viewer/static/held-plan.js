/** What is left of an order for a group, or of a destination given before the roll. It is on show until it is used. */

import { button, fill, h } from "./dom.js";

export class HeldPlan {
  element = h("div", { class: "plan", role: "status" });
  /** @type {{ text: string } | null} The server's own record, to be sent back with the next answer. */ rest = null;

  /** @param {{ plan?: { text: string }, remarks?: string[] }} reply */
  keep({ plan, remarks = [] }) {
    this.rest = plan ?? null;
    const cancel = button("Cancel", () => this.keep({}), { "aria-label": "Cancel the rest of the order" });
    fill(
      this.element,
      ...remarks.map((remark) => h("p", {}, remark)),
      plan && h("p", { class: "draft" }, h("span", {}, `Still to do. ${plan.text}`), cancel),
    );
  }
}
