/** Says why a tapped target or place is refused, and offers the umpire to allow it if only sight or range bars it. */

/** @import { Orders } from "./orders.js" */
/** @import { Review } from "./review.js" */
import { authorField, dialog } from "./dialog.js";
import { button, field, fill, h } from "./dom.js";

/** Returns whether the rules gave a reason. @param {Review} review @param {Orders} orders @param {string} aim */
export async function explainRefusal(review, orders, aim) {
  const { question, said } = orders;
  const query = new URLSearchParams({ at: String(review.at), words: said, aim });
  /** @type {{ barred?: { reason: string, allow: string[][] } }} */
  const { barred } = await (review.source.send?.(`${orders.card ? "retry" : "question"}?${query}`, review.view) ?? {});
  if (!barred || orders.question !== question) return false;
  const { reason, allow: edits } = barred;
  const offer =
    edits.length > 0 &&
    review.canEdit &&
    !orders.card &&
    button("Allow it anyway", () => allow(review, orders, reason, edits));
  fill(orders.objection, h("span", {}, reason), offer);
  return true;
}

/**
 * Make the edits, then give the order again. Of a group, the umpire ticks the units that may.
 * @param {Review} review @param {Orders} orders @param {string} reason @param {string[][]} edits One for each unit.
 */
function allow(review, orders, reason, edits) {
  const [[, unit, aim], several] = [edits[0], edits.length > 1];
  const [said, begun] = [orders.said, review.snapshot.question?.prompt];
  const who = orders.saidInNames || review.name(unit);
  let allowed = false;
  const send = async (/** @type {Record<string, string>} */ values) => {
    const [words, ...also] = edits.filter((_, k) => !several || values[`unit/${k}`]);
    if (!words) return review.notify("Tick at least one unit.");
    orders.showBusy(`Giving ${several ? who : review.name(unit)} the order. Wait for the next question…`);
    allowed = Boolean(await review.write("umpire", { reason: values.reason, author: values.author, words, also }));
    if (!allowed) orders.showBusy("");
    return allowed;
  };
  const effect = `${several ? "These" : review.name(unit)} may reach ${review.name(aim)} for this one order, which the usual rule resolves.`;
  const ticks = edits.map(([, one], k) =>
    h(
      "label",
      { class: "choice" },
      h("input", { type: "checkbox", name: `unit/${k}`, checked: true }),
      review.name(one),
    ),
  );
  const why = h("input", { name: "reason", required: true, placeholder: "What the real table shows" });
  const contents = [
    h("p", {}, several ? effect : `${reason} ${effect}`),
    ...(several ? ticks : []),
    field("Reason, for the log", why),
    authorField(),
  ];
  dialog(review, "Allow it anyway", "Allow it", send, ...contents).addEventListener("close", async () => {
    if (allowed && orders.question?.prompt === begun) {
      if (said) await orders.answer(said, who);
      if (orders.legal.has(aim)) await orders.choose(aim);
    }
    orders.showBusy("");
  });
}
