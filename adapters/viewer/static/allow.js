/** Says why a tapped target or place is refused, and offers the umpire to allow it if only sight or range bars it. */

/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
import { authorField, dialog } from "./dialog.js";
import { button, field, fill, h } from "./dom.js";

/** Returns whether the rules gave a reason. @param {Review} review @param {Orders} orders @param {string} aim */
export async function explainRefusal(review, orders, aim) {
  const { question, said } = orders;
  const query = new URLSearchParams({ at: String(review.at), words: said, aim });
  /** @type {{ barred?: { reason: string, allow: string[] | null } }} */
  const { barred } = await (review.source.send?.(`question?${query}`, review.view) ?? {});
  if (!barred || orders.question !== question) return false;
  const { reason, allow: words } = barred;
  const offer = words && review.canEdit && button("Allow it anyway", () => allow(review, orders, reason, words));
  fill(orders.objection, h("span", {}, reason), offer);
  return true;
}

/** Make the edit, then give the order again. @param {Review} review @param {Orders} orders @param {string} reason @param {string[]} words */
function allow(review, orders, reason, words) {
  const [, unit, aim] = words;
  const [said, begun] = [orders.said, review.snapshot.question?.prompt];
  let allowed = false;
  const send = async (/** @type {Record<string, string>} */ values) => {
    orders.showBusy(`Giving ${review.name(unit)} the order. Wait for the next question…`);
    allowed = Boolean(await review.write("umpire", { ...values, words }));
    if (!allowed) orders.showBusy("");
    return allowed;
  };
  const effect = `${review.name(unit)} may reach ${review.name(aim)} for this one order, which the usual rule resolves.`;
  const why = h("input", { name: "reason", required: true, placeholder: "What the real table shows" });
  const contents = [h("p", {}, `${reason} ${effect}`), field("Reason, for the log", why), authorField()];
  dialog(review, "Allow it anyway", "Allow it", send, ...contents).addEventListener("close", async () => {
    if (allowed && orders.question?.prompt === begun) {
      if (said) await orders.answer(said, review.name(unit));
      if (orders.legal.has(aim)) await orders.choose(aim);
    }
    orders.showBusy("");
  });
}
