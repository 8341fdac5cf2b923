/** The panel that draws areas, names any place, and corrects an area's neighbours. */

/** @import { MapView } from "./editor-map.js" */
/** @import { Panel, Preview } from "./editor-types.js" */
/** @import { Work } from "./editor-work.js" */
/** @import { Point } from "./types.js" */
import { button, changes, field, fill, form, h } from "./dom.js";
import { buttons, hint, offer, say, stack } from "./editor-controls.js";
import { apart, placeAt, snapped } from "./editor-geometry.js";
import { line, outline } from "./editor-map.js";

const SNAP_PIXELS = 12;
const GRID_GOES =
  "Areas take the place of the grid. Its terrain, roads and names go with it, and its units must be placed again.";

/** @param {Work} work @param {MapView} map @returns {Panel} */
export function areasPanel(work, map) {
  /** @type {Point[] | null} The corners so far, while an area is being drawn. */
  let corners = null;
  let chosen = "";
  const [next, another] = [hint(), changes()];
  const [newName, name] = [h("input", { maxlength: 200 }), h("input", { maxlength: 200 })];
  /** Whether the user is being asked if the grid, and the work on it, may go. */
  let asking = false;
  const draw = button("Draw an area", begin, { class: "primary" });
  const keep = button("Keep the grid", () => {
    drawn(null);
    draw.focus();
  });
  const warning = stack(
    h("p", { class: "trouble", role: "alert" }, GRID_GOES),
    buttons(
      button("Replace the grid", () => drawn([])),
      keep,
    ),
  );
  const finish = h("button", { class: "primary" }, "Finish the area");
  const back = button("Take back a corner", () => drawn(corners?.slice(0, -1) ?? null));
  const cancel = () => drawn(null);
  const drawing = form(
    close,
    stack(field("Name of the new area", newName), buttons(finish, back, button("Cancel", cancel))),
  );
  const link = (/** @type {string} */ b, /** @type {boolean} */ linked) =>
    work.use({ tool: "link", a: chosen, b, linked });
  const [heading, neighbours, others] = [h("h2"), h("ul", { class: "neighbours" }), h("select")];
  const linking = h(
    "div",
    { class: "inline" },
    field("Another neighbour", others),
    button("Add", () => link(others.value, true)),
  );
  const ofArea = stack(
    neighbours,
    linking,
    buttons(button("Remove the area", () => work.use({ tool: "remove-area", place: chosen }))),
  );
  const rename = () => work.use({ tool: "name", place: chosen, name: name.value });
  const naming = form(rename, h("div", { class: "inline" }, field("Name", name), h("button", {}, "Rename")));
  const ofPlace = stack(heading, naming, ofArea);
  const areas = () => work.preview?.places.filter((place) => place.neighbours) ?? [];

  function begin() {
    if (!work.preview?.grid || areas().length > 0 || !isWorkedOn(work.preview)) return drawn([]);
    asking = true;
    update(work.preview);
    keep.focus();
  }

  /** @param {Point[] | null} points */
  function drawn(points) {
    const begins = points && !corners;
    [corners, asking] = [points, false];
    if (work.preview) update(work.preview);
    if (begins) newName.focus();
  }

  async function close() {
    const scale = work.preview?.scale ?? 1;
    const tool = { tool: "area", name: newName.value, corners: corners?.map(([x, y]) => [x / scale, y / scale]) };
    finish.disabled = true;
    if (!(await work.use(tool))) return;
    [chosen, newName.value] = [areas().at(-1)?.id ?? "", ""];
    drawn(null);
    draw.focus();
  }

  /** @param {Point} point */
  function tap(point) {
    const reach = map.span(SNAP_PIXELS);
    if (!corners) chosen = placeAt(work.preview, point)?.id ?? "";
    else if (corners.length > 2 && apart(corners[0], point) < reach) return !work.changing && close();
    const shapes = areas().map((area) => area.shape);
    return drawn(corners && [...corners, snapped(shapes, point, reach)]);
  }

  /** @param {Preview} preview */
  function update(preview) {
    const place = corners ? undefined : preview.places.find(({ id }) => id === chosen);
    const near = preview.places.filter(({ id }) => place?.neighbours?.includes(id));
    const replaces = Boolean(preview.grid) && areas().length === 0;
    [draw.hidden, drawing.hidden, warning.hidden] = [Boolean(corners) || asking || !preview.mapped, !corners, !asking];
    [ofPlace.hidden, ofArea.hidden] = [!place, !place?.neighbours];
    finish.disabled = work.changing || (corners?.length ?? 0) < 3;
    say(next, advice(preview.mapped, Boolean(corners), replaces));
    if (place && another(place)) {
      [heading.textContent, name.value] = [place.name, place.label];
      const part = (/** @type {string} */ id, /** @type {string} */ called) =>
        button("Part", () => link(id, false), { "aria-label": `Part from ${called}` });
      fill(neighbours, ...near.map((one) => h("li", {}, `Next to ${one.name}`, part(one.id, one.name))));
      offer(
        others,
        areas().filter((area) => area !== place && !near.includes(area)),
      );
      linking.hidden = others.length === 0;
    }
    map.bare(Boolean(corners && replaces && preview.picture));
    if (corners) map.mark(line(corners), ...corners.map((corner) => map.dot(corner)));
    else map.mark(place && outline(place.shape), ...near.map((one) => place && line([place.at, one.at])));
  }

  return { element: stack(next, buttons(draw), warning, drawing, ofPlace), update, tap, cancel };
}

/** Whether any unit, terrain or name has been put on the map. @param {Preview} preview */
const isWorkedOn = ({ units, places, picture }) =>
  picture?.painted ||
  units.some(({ at }) => at) ||
  places.some((one) => one.label || one.terrain !== places[0].terrain);

/** @param {boolean} mapped @param {boolean} drawing @param {boolean} replaces */
function advice(mapped, drawing, replaces) {
  if (!mapped) return "First go to Map, and drop a picture or lay a grid to draw on.";
  if (drawing) return "Tap each corner in turn, and the first again to finish. A tap near another area sticks to it.";
  if (replaces) return "Tap a cell to name it. Or draw areas: the first takes the place of the grid.";
  return "Tap an area to name it, or to correct its neighbours. Areas that share a border become neighbours.";
}
