/** The Luck tab: whether the dice look fair, and the charts behind that verdict. */

/** @import { LuckChart, LuckCharts } from "./dispute-types.js" */
/** @import { Review } from "./review.js" */
import { changes, fill, h, quiet } from "./dom.js";

const FACES = "Each bar is how often a face came up. The line across it is a fair share.";
const VERDICTS = { fair: "Fair", suspect: "Suspect", "too-few": "Too few to judge" };

/** @param {Review} review */
export function luck(review) {
  const element = h("div", { class: "luck scrolls", tabindex: 0, role: "group", "aria-label": "The luck of the dice" });
  const changed = changes();
  review.watch(() => {
    const { snapshot, view, source } = review;
    if (!element.isConnected || !changed(snapshot)) return;
    if (!element.firstChild) fill(element, quiet("Counting the dice…"));
    review.attempt(async () => {
      /** @type {LuckCharts} */
      const { text, warnings, caution, players, buttons, faces, results } = await (source.send?.("luck", view) ?? {});
      if (snapshot !== review.snapshot) return;
      fill(
        element,
        h("p", { class: "headline" }, text),
        ...warnings.map((warning) => h("p", { class: "warning" }, warning)),
        caution && quiet(caution),
        ...section("By player", FACES, players),
        ...section("By button", FACES, buttons),
        ...section(players.length > 0 ? "By side" : "Faces", FACES, faces),
        ...section("Results", "Each bar is how often a result came up. The line is what its odds gave.", results),
      );
    });
  });
  return element;
}

/** @param {string} title @param {string} key @param {LuckChart[]} charts */
function section(title, key, charts) {
  const few = charts.filter((chart) => chart.verdict === "too-few");
  const folded = few.length < charts.length ? few : [];
  return [
    charts.length > 0 && h("h3", {}, title),
    charts.length > 0 && quiet(key),
    ...charts.filter((chart) => !folded.includes(chart)).map(figure),
    folded.length > 0 &&
      h("details", {}, h("summary", {}, `${folded.length} more, with too few rolls to judge`), ...folded.map(figure)),
  ];
}

/** @param {LuckChart} chart */
function figure({ title, verdict, text, chart }) {
  const picture = h("div", { class: "curve" });
  picture.innerHTML = chart;
  const badge = h("span", { class: `badge ${verdict}` }, VERDICTS[verdict]);
  return h("figure", {}, h("figcaption", {}, h("b", {}, title), " ", badge, quiet(text)), picture);
}
