/** Once a shared game is over, any seat may take all of it away, and check it. */

/** @import { Receipts } from "./seat-receipts.js" */
/** @import { Standing } from "./seat-types.js" */
import { button, h, quiet } from "./dom.js";
import { addressOf, requestJSON } from "./request.js";
import { Outcome, sheet } from "./sheet.js";

const RECEIPTS_A_REQUEST = 5000;

/** @param {Receipts} receipts */
export function wholeGame(receipts) {
  const outcome = new Outcome();
  const saveReceipts = async () => {
    const { key } = await requestJSON("api/receipts/key");
    const file = new Blob([[`key ${key}`, ...receipts.kept.held, ""].join("\n")], { type: "text/plain" });
    h("a", { href: URL.createObjectURL(file), download: "receipts.txt" }).click();
    return undefined;
  };
  const saveGame = h("a", { href: addressOf("api/download", { kind: "jsonl" }).href, download: "game.jsonl" });
  sheet(
    "The whole game",
    quiet("The game is over, so it has no more secrets."),
    h(
      "div",
      { class: "buttons" },
      button("Save the game", () => saveGame.click()),
      button("Save my receipts", () => outcome.run("Saving…", saveReceipts)),
      button("Verify", () => outcome.run("Verifying…", () => verify(receipts.kept.held))),
      button("Audit", () => outcome.run("Auditing…", () => requestJSON("api/audit"))),
    ),
    h("a", { href: addressOf("report").href, target: "_blank" }, "Read the report"),
    outcome.element,
    quiet("These checks run on the host's machine. To take nobody's word, save both files, and run on your own:"),
    h(
      "pre",
      {},
      "hotwash import game.jsonl game.hotwash\nhotwash verify game.hotwash --receipts receipts.txt\nhotwash audit game.hotwash",
    ),
  );
}

/** @param {string[]} held */
async function verify(held) {
  const file = await requestJSON("api/verify");
  if (!file.ok) return file;
  /** @type {Standing[]} */
  const found = [];
  for (let k = 0; k < held.length; k += RECEIPTS_A_REQUEST) {
    found.push(...(await requestJSON("api/receipts", {}, { receipts: held.slice(k, k + RECEIPTS_A_REQUEST) })));
  }
  const count = (/** @type {Standing} */ standing) => found.filter((one) => one === standing).length;
  if (count("missing")) {
    return { ok: false, verdict: `The past was changed. Receipts that match nothing: ${count("missing")}.` };
  }
  const details = count("left") ? [`Of play that was openly taken back: ${count("left")}. The audit lists it.`] : [];
  return { ok: true, verdict: `The file is sound, and matches all ${held.length} of your receipts.`, details };
}
