/** The panel that takes the map's picture, and lays a grid and fits it. */

/** @import { MapView } from "./editor-map.js" */
/** @import { Grid, Panel, Preview } from "./editor-types.js" */
/** @import { Work } from "./editor-work.js" */
/** @import { Point } from "./types.js" */
import { button, changes, field, h, quiet, select } from "./dom.js";
import { buttons, hint, pair, pictureButton, say, spoken, stack } from "./editor-controls.js";

/** @type {Record<string, [string, string][]>} */
const MENUS = {
  shape: [
    ["flat", "Flat-topped hexes"],
    ["pointed", "Pointed hexes"],
    ["square", "Squares"],
  ],
  shifted: [
    ["even", "The second, fourth…"],
    ["odd", "The first, third…"],
  ],
  numbers: [
    ["numbers column-row", "0102: column first"],
    ["numbers row-column", "0201: row first"],
    ["letters column-row", "A2: lettered columns"],
    ["letters row-column", "B1: lettered rows"],
    ["", "None"],
  ],
  start: ["top-left", "top-right", "bottom-left", "bottom-right"].map((corner) => [corner, spoken(corner)]),
  doubled: [
    ["", "AA, AB, AC"],
    ["yes", "AA, BB, CC"],
  ],
};
/** @type {[string, "move" | "stretch", Point][]} */
const NUDGES = [
  ["Left", "move", [-1, 0]],
  ["Right", "move", [1, 0]],
  ["Up", "move", [0, -1]],
  ["Down", "move", [0, 1]],
  ["Narrower", "stretch", [-1, 0]],
  ["Wider", "stretch", [1, 0]],
  ["Shorter", "stretch", [0, -1]],
  ["Taller", "stretch", [0, 1]],
];

/** @param {Work} work @param {File} file */
export const useAsMap = (work, file) => work.usePicture(file, (sent) => ({ tool: "picture", ...sent }));

/** @param {Work} work @param {MapView} map @returns {Panel} */
export function gridPanel(work, map) {
  /** @type {Point[] | null} The taps so far, while the grid is being fitted. */
  let tapping = null;
  /** @type {Point[] | null} The pixels that it was fitted to, which a new count of its cells keeps to. */
  let corners = null;
  const settings = gridSettings();
  const [next, redrawn] = [hint(), changes()];
  const lay = () => work.use({ tool: "grid", ...settings.read(), taps: corners });
  const begin = button("", lay);
  const fit = button("", () => tapped(tapping ? null : []), { class: "primary" });
  const nudges = NUDGES.map(([label, how, way]) =>
    button(label, () => {
      corners = null;
      work.use({ tool: "nudge", [how]: way.map((step) => step * screenPixel()) });
    }),
  );
  const nudging = h("fieldset", {}, h("legend", {}, "Nudge the grid"), h("div", { class: "nudges" }, ...nudges));
  settings.element.addEventListener("change", () => work.preview?.grid && !tapping && lay());

  /** In the picture's pixels, so that a nudge is finer the closer one looks. */
  function screenPixel() {
    const picture = work.preview?.picture;
    return picture ? (map.span(1) * picture.pixels[0]) / picture.box[2] : 1;
  }

  /** @param {Point[] | null} taps */
  function tapped(taps) {
    tapping = taps;
    if (work.preview) update(work.preview);
  }

  /** @param {Point} point */
  async function tap(point) {
    const picture = work.preview?.picture;
    if (!tapping || !picture) return;
    const taps = [...tapping, point];
    if (taps.length < 3) return tapped(taps);
    const pixels = taps.map((at) =>
      [0, 1].map((k) => ((at[k] - picture.box[k]) / picture.box[k + 2]) * picture.pixels[k]),
    );
    tapping = null;
    const fitted = await work.use({ tool: "grid", ...settings.read(), size: null, taps: pixels });
    corners = fitted ? /** @type {Point[]} */ (pixels) : null;
    tapped(null);
  }

  /** @param {Preview} preview */
  function update(preview) {
    const { grid, picture, mapped } = preview;
    if (grid && !work.changing && redrawn(preview, work.trouble)) settings.show(grid);
    [begin.hidden, fit.hidden, nudging.hidden] = [Boolean(grid), !(grid && picture), !(grid && picture)];
    say(begin, mapped ? "Replace the areas with a grid" : "Lay a grid with no picture");
    say(fit, tapping ? "Stop fitting" : "Fit the grid by tapping");
    say(next, advice(preview));
    map.bare(Boolean(tapping));
    map.mark(...(tapping ?? []).map((point) => map.dot(point)));
  }

  /** @param {Preview} preview */
  function advice({ picture, grid }) {
    const second = settings.read().shape === "pointed" ? "second row's first cell" : "second column's top cell";
    const cells = ["top left cell", second, "last column's bottom cell"];
    if (tapping) return `Tap ${tapping.length + 1} of 3: the middle of the ${cells[tapping.length]}.`;
    if (corners) return "If the grid drifts between its corners, the count is off: correct Columns or Rows.";
    if (!picture) return "Drop a photo or scan of your map on this page, if you have one.";
    return grid
      ? "Choose the shape of the cells, and fit the grid. For a map of areas, go to Areas."
      : "This map has areas.";
  }

  const choose = pictureButton("Choose a picture…", (file) => useAsMap(work, file));
  const cancel = () => {
    corners = null;
    tapped(null);
  };
  const limit = quiet(
    `A picture is a PNG, JPEG, GIF, WebP, BMP or TIFF of up to ${work.setting.limits.picture / 2 ** 20} MB.`,
  );
  return { element: stack(next, buttons(choose, fit, begin), settings.element, nudging, limit), update, tap, cancel };
}

/** The grid's form, read as `LayGrid` in adapters/editor/grid_tools.py. */
function gridSettings() {
  const [shape, shifted, numbers, start, doubled] = Object.values(MENUS).map((choices) =>
    select(choices, choices[0][0]),
  );
  const [columns, rows, column, row] = [12, 9, 1, 1].map((value) => h("input", { type: "number", min: 0, value }));
  const more = stack(
    pair(field("First column", column), field("First row", row)),
    pair(field("Counted from the", start), field("Letters after Z", doubled)),
    field("Columns that stand lower, or rows further right", shifted),
  );
  return {
    element: stack(
      pair(field("Cells", shape), field("Printed numbers", numbers)),
      pair(field("Columns", columns), field("Rows", rows)),
      h("details", {}, h("summary", {}, "More about the grid"), more),
    ),
    read() {
      const [style, order] = numbers.value.split(" ");
      const firsts = { first_column: Number(column.value), first_row: Number(row.value), start: start.value };
      return {
        shape: shape.value,
        shifted: shifted.value,
        size: [Number(columns.value), Number(rows.value)],
        numbering: style ? { style, order, ...firsts, doubled: style === "letters" && Boolean(doubled.value) } : null,
      };
    },
    /** @param {Grid} grid */
    show({ numbering, ...grid }) {
      [shape.value, shifted.value] = [grid.shape, grid.shifted];
      [columns.value, rows.value] = grid.size.map(String);
      numbers.value = numbering ? `${numbering.style} ${numbering.order}` : "";
      if (!numbering) return;
      [column.value, row.value] = [numbering.first_column, numbering.first_row].map(String);
      [start.value, doubled.value] = [numbering.start, numbering.doubled ? "yes" : ""];
    },
  };
}
