/** Puts the page together. The server's page and the report's both start here. */

/** @import { Source } from "./types.js" */
import { openAddress } from "./address.js";
import { Camera } from "./camera.js";
import { compare } from "./compare.js";
import { changes, fill, h, iconButton } from "./dom.js";
import { inspector } from "./inspector.js";
import { bindKeys } from "./keys.js";
import { pageHeader } from "./header.js";
import { Orders } from "./orders.js";
import { withPlaces } from "./places.js";
import { Review } from "./review.js";
import { mapPanel } from "./map-panel.js";
import { MistakeCard } from "./mistake-card.js";
import { Player, timelineBar } from "./timeline.js";
import { tabs } from "./tabs.js";

const NOTICE_MILLISECONDS = 12_000;
const WIDE_MAP = 1.25;

/** The data that Python has written into the page. @param {string} id */
export const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** @param {Source} source */
export async function start(source) {
  const root = /** @type {HTMLElement} */ (document.getElementById("viewer"));
  const review = new Review(withPlaces(embedded("setting")), source);
  const [player, camera, orders] = [new Player(review), new Camera(review.config), new Orders(review)];
  const card = new MistakeCard(review, orders, player);
  const [, , width, height] = review.config.windows[0]?.box ?? review.config.page;
  root.classList.toggle("wide-map", width > height * WIDE_MAP && innerWidth < 1800);
  review.watch(() => {
    root.classList.toggle("comparing", review.compared !== null);
    root.classList.toggle("projector", review.projector);
    root.classList.toggle("playing", orders.hasTheRoom);
    // With :has() in place of this class, every jump would restyle every piece.
    root.classList.toggle("question-open", orders.question !== null);
    root.classList.toggle("mistake-open", orders.card !== null);
    root.classList.toggle("telling", review.subject !== null);
  });
  const [details, panels] = [inspector(review), tabs(review, card)];
  // On a phone Why comes back above the tabs, perhaps late, and would push off the screen the one that was just opened.
  const growth = new ResizeObserver(() => panels.scrollIntoView({ block: "nearest" }));
  for (const type of ["pointerdown", "wheel", "keydown"]) addEventListener(type, () => growth.disconnect(), true);
  panels.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[role=tab]"))) return;
    review.browse(true);
    growth.observe(details);
  });
  const chosen = changes();
  review.watch(() => chosen(review.subject) && review.subject && details.scrollIntoView({ block: "nearest" }));
  // The step buttons come early, so that the keyboard reaches them before the long lists.
  const parts = [
    pageHeader(review),
    timelineBar(review, player, card),
    h("div", { class: "sidebar" }, orders.element, details),
    mapPanel(review, camera, orders),
    compare(review),
    panels,
    notices(review),
  ];
  await openAddress(review);
  fill(root, ...parts);
  review.redraw();
  bindKeys(root, { review, player, camera, orders });
  addEventListener("hashchange", () => {
    // An address with no values in it is one of the report's own headings.
    if (location.hash && !location.hash.includes("=")) return;
    review.attempt(() => openAddress(review));
    if (location.hash) root.scrollIntoView();
  });
  if (location.hash.includes("=")) root.scrollIntoView();
  return { review, player };
}

/** @param {Review} review */
function notices(review) {
  const element = h("div", { class: "notice", role: "alert" });
  let timer = 0;
  review.notify = (text) => {
    fill(element, text && h("span", {}, text), text && iconButton("close", "Dismiss", () => fill(element)));
    clearTimeout(timer);
    timer = setTimeout(() => fill(element), NOTICE_MILLISECONDS);
  };
  return element;
}
