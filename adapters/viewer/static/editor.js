/** The scenario editor's page: its header, the map, and a panel for each job. */

/** @import { Panel } from "./editor-types.js" */
import { button, fill, h } from "./dom.js";
import { areasPanel } from "./editor-areas.js";
import { say } from "./editor-controls.js";
import { titleOf } from "./editor-drafts.js";
import { gridPanel, useAsMap } from "./editor-grid.js";
import { MapView } from "./editor-map.js";
import { rulesPanel } from "./editor-rules.js";
import { save } from "./editor-saving.js";
import { terrainPanel } from "./editor-terrain.js";
import { tryPanel } from "./editor-try.js";
import { unitsPanel } from "./editor-units.js";
import { Work } from "./editor-work.js";
import { startGame } from "./home-start.js";
import { tabList } from "./tab-list.js";

const root = /** @type {HTMLElement} */ (document.getElementById("editor"));
const work = new Work(JSON.parse(document.getElementById("setting")?.textContent ?? ""), show);
const [map, rules] = [new MapView(), rulesPanel(work)];
/** @type {Record<string, Panel>} */
const panels = {
  Map: gridPanel(work, map),
  Areas: areasPanel(work, map),
  Terrain: terrainPanel(work, map),
  Units: unitsPanel(work, map),
  Rules: rules,
  Try: tryPanel(work, map),
};
const [title, standing] = [h("h1"), h("small", { role: "status" })];
const [trouble, undrawn] = [h("p", { class: "trouble", role: "alert" }), h("p", { class: "undrawn", role: "status" })];
const [undo, redo] = [button("Undo", () => work.travel(true)), button("Redo", () => work.travel(false))];
const verdict = button("", () => tabs.open("Rules"), { class: "verdict" });
const holder = h("div", { role: "tabpanel", class: "panel" });
const tabs = tabList(Object.keys(panels), (name) => {
  map.panel?.cancel?.();
  map.mark();
  map.bare(false);
  [map.panel, holder.ariaLabel, root.dataset.tab] = [panels[name], name, name];
  fill(holder, map.panel.element);
  holder.scrollTop = 0;
  show();
});

function show() {
  const { preview, check } = work;
  const errors = check?.problems.filter(({ level }) => level === "error").length ?? 0;
  say(title, titleOf(work.text));
  say(standing, work.file ? `${work.file}, ${work.unsaved ? "with unsaved changes" : "saved"}` : "Not saved yet");
  say(verdict, errors ? `${errors} ${errors > 1 ? "errors" : "error"}` : check ? "No errors" : "Checking…");
  say(trouble, work.trouble || (work.atRisk ? "This browser cannot keep unsaved work. Save before you leave." : ""));
  say(undrawn, work.undrawn ? "The map cannot be drawn anew until the errors under Rules are mended." : "");
  verdict.classList.toggle("bad", errors > 0);
  [undo.disabled, redo.disabled] = [work.past.length === 0, work.future.length === 0];
  root.dataset.busy = String(work.busy);
  rules.show();
  if (!preview) return;
  map.show(preview, work.pictures);
  map.panel?.update?.(preview);
}

async function play() {
  if (work.check?.ok === false && !work.busy) return tabs.open("Rules");
  if ((work.file && !work.unsaved) || (await save(work))) await startGame(null, work.file ?? "");
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const typing = event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
  if (key === "s") save(work, event.shiftKey);
  else if ((key === "z" || key === "y") && !typing) work.travel(key === "z" && !event.shiftKey);
  else return;
  event.preventDefault();
}

/** @param {DragEvent} event */
function dropped(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  root.classList.toggle("dropping", event.type === "dragover");
  const [file] = event.dataTransfer.files;
  if (event.type !== "drop" || !file) return;
  if (map.panel?.picture) map.panel.picture(file);
  else useAsMap(work, file).then((taken) => taken && tabs.open("Map"));
}

const home = h("a", { href: "/" }, "All games");
try {
  await work.open();
  const commands = h(
    "div",
    { class: "buttons" },
    undo,
    redo,
    button("Save", () => save(work)),
    button("Save as…", () => save(work, true)),
    button("Start a game", play, { class: "primary" }),
  );
  map.element.append(undrawn);
  const side = h("div", { class: "side" }, tabs.element, trouble, holder);
  fill(
    root,
    h("header", {}, home, h("div", { class: "which" }, title, standing), verdict, commands),
    map.element,
    side,
  );
  tabs.open(work.preview?.tools && !work.undrawn ? "Map" : "Rules");
  addEventListener("keydown", shortcut);
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, dropped);
  addEventListener("beforeunload", (event) => work.atRisk && event.preventDefault());
} catch (error) {
  root.className = "home";
  fill(root, h("h1", {}, "That scenario cannot be opened"), h("p", {}, /** @type {Error} */ (error).message), home);
}
