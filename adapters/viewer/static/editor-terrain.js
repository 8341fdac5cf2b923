/** The panel that paints terrain on places, along roads and on hexsides. */

/** @import { MapView } from "./editor-map.js" */
/** @import { Panel, Place, Preview } from "./editor-types.js" */
/** @import { Work } from "./editor-work.js" */
/** @import { Point } from "./types.js" */
import { changes, field, fill, h, select, svg } from "./dom.js";
import { chosenIn, folded, hint, pair, radio, say, spoken, stack } from "./editor-controls.js";
import { bordersAlong, placesAlong } from "./editor-geometry.js";
import { line, outline } from "./editor-map.js";

const RUB_OUT = "-";
/** @type {Record<string, string>} */
const ADVICE = {
  places: "Tap places, or drag over them. Two fingers, or the right button, move the map.",
  road: "Drag from the middle of one place to the next, or tap them in turn.",
  hexsides: "Drag along the borders, or tap each one.",
};

/** @param {Work} work @param {MapView} map @returns {Panel} */
export function terrainPanel(work, map) {
  /** @type {Place | undefined} Where a road that is being tapped out has got to. */
  let reached;
  const [next, offered] = [hint(), changes()];
  const modes = h(
    "fieldset",
    { class: "chips" },
    h("legend", {}, "Paint"),
    ...Object.keys(ADVICE).map((mode, k) => radio("mode", mode, k === 0, mode === "road" ? "Roads" : spoken(mode))),
  );
  const palette = h("fieldset", { class: "chips" });
  /** @type {HTMLInputElement} */
  const painted = h("input", {
    type: "checkbox",
    onchange: () => work.use({ tool: "show", painted: painted.checked }),
  });
  const showing = h("label", { class: "tick" }, painted, "Draw terrain over the picture, here and in play");
  const add = async (/** @type {Record<string, string>} */ values) => {
    const added = await work.use({ tool: "terrain", ...values });
    if (added && work.preview) showPalette(work.preview, work.preview.terrains.at(-1)?.id);
    return added;
  };
  const adding = folded(
    "Add a terrain",
    "Add the terrain",
    add,
    pair(
      field("Name of the terrain", h("input", { name: "name", required: true })),
      field("Colour", h("input", { name: "colour", type: "color", value: "#9cc3dd" })),
    ),
    pair(
      field(
        "Pattern",
        select(
          work.setting.patterns.map((word) => [word, spoken(word)]),
          "plain",
          { name: "pattern" },
        ),
      ),
      field("Cost to enter", h("input", { name: "cost", placeholder: "Optional: 2, or no" })),
    ),
  );
  const tools = stack(modes, palette, showing, adding);

  function cancel() {
    reached = undefined;
    if (work.preview) update(work.preview);
  }
  palette.addEventListener("change", cancel);
  modes.addEventListener("change", () => {
    // Whoever turns to roads most likely wants the terrain of that name.
    const usual = { road: /road|track/, hexsides: /river|stream/ }[chosenIn(modes)];
    if (work.preview) showPalette(work.preview, work.preview.terrains.find(({ id }) => usual?.test(id))?.id);
    cancel();
  });

  /** @param {Preview} preview */
  function showPalette({ terrains }, wanted = chosenIn(palette)) {
    const lines = chosenIn(modes) !== "places";
    const known = terrains.some(({ id }) => id === wanted) || (lines && wanted === RUB_OUT);
    const value = known ? wanted : (terrains[1] ?? terrains[0]).id;
    const chips = terrains.map(({ id, name, colour }) => {
      const swatch = svg(
        "svg",
        { class: "swatch", viewBox: "0 0 1 1" },
        svg("rect", { width: 1, height: 1, fill: colour }),
      );
      return radio("terrain", id, id === value, swatch, name);
    });
    fill(palette, h("legend", {}, "With"), ...chips, lines && radio("terrain", RUB_OUT, value === RUB_OUT, "Rub out"));
  }

  /** @param {Preview} preview */
  function update(preview) {
    [tools.hidden, showing.hidden] = [!preview.mapped, !preview.picture];
    if (!work.changing) painted.checked = Boolean(preview.picture?.painted);
    if (offered(JSON.stringify(preview.terrains))) showPalette(preview);
    const goesOn = reached && `The road goes on from ${reached.name}. Tap there again to end it.`;
    say(
      next,
      preview.mapped ? (goesOn ?? ADVICE[chosenIn(modes)]) : "First go to Map, and drop a picture or lay a grid.",
    );
    if (!work.changing) map.mark(reached && outline(reached.shape));
  }

  /** What a drag would do, and the marks that show it. @param {Point[]} path */
  function stroke(path) {
    const [preview, mode] = [/** @type {Preview} */ (work.preview), chosenIn(modes)];
    const terrain = chosenIn(palette) === RUB_OUT ? null : chosenIn(palette);
    if (mode === "hexsides") {
      const borders = bordersAlong(preview, path);
      const between = borders.map((border) => border.between.map(({ id }) => id));
      return { tool: { tool: mode, terrain, between }, marks: borders.map(({ ends }) => line(ends)) };
    }
    const places = placesAlong(preview, path);
    const ids = places.map(({ id }) => id);
    if (mode === "road")
      return { tool: { tool: mode, terrain, through: ids }, marks: [line(places.map(({ at }) => at))] };
    return {
      tool: { tool: "paint", terrain, places: ids },
      marks: [...new Set(places)].map(({ shape }) => outline(shape)),
    };
  }

  /** @param {Point[]} path */
  function drop(path) {
    reached = undefined;
    return work.use(stroke(path).tool);
  }

  /** @param {Point} point */
  function tap(point) {
    if (!work.preview?.mapped) return;
    if (chosenIn(modes) !== "road") return drop([point]);
    const [from, [to]] = [reached, placesAlong(work.preview, [point])];
    reached = to?.id === from?.id ? undefined : to;
    map.mark(reached && outline(reached.shape));
    return from && reached ? work.use(stroke([from.at, reached.at]).tool) : update(work.preview);
  }

  const [grabs, drag] = [
    () => Boolean(work.preview?.mapped),
    (/** @type {Point[]} */ path) => map.mark(...stroke(path).marks),
  ];
  return { element: stack(next, tools), update, tap, grabs, drag, drop, cancel };
}
