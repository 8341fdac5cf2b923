/** The panel that places, moves and removes units, and adds sides and kinds. */

/** @import { MapView } from "./editor-map.js" */
/** @import { Panel, Preview, Unit } from "./editor-types.js" */
/** @import { Work } from "./editor-work.js" */
/** @import { Point } from "./types.js" */
import { button, changes, field, h, select, svg } from "./dom.js";
import { buttons, folded, hint, offer, pair, pictureButton, say, spoken, stack } from "./editor-controls.js";
import { placeAt, unitAt } from "./editor-geometry.js";
import { line, outline } from "./editor-map.js";

/** @param {Work} work @param {MapView} map @returns {Panel} */
export function unitsPanel(work, map) {
  const [next, redrawn] = [hint(), changes()];
  const [side, kind] = [h("select"), h("select")];
  /** @type {HTMLSelectElement} */
  const listed = h("select", { onchange: () => choose(listed.value) });
  const name = h("input", { placeholder: "Optional", maxlength: 200 });
  const turn = h("input", { type: "number", min: 1, placeholder: "At the start" });
  const unmapped = button("Add the unit", () => add(null), { class: "primary" });
  const kindPicture = pictureButton("Picture for this kind…", picture);
  const forNew = stack(
    pair(field("Side", side), field("Kind", kind)),
    pair(field("Name", name), field("Arrives in turn", turn)),
    buttons(unmapped, kindPicture),
  );
  const remove = button("Remove the unit", () => work.use({ tool: "remove-unit", unit: listed.value }));
  const cancel = () => choose("");
  const forChosen = buttons(remove, pictureButton("Picture for this unit…", picture), button("Done", cancel));
  const chosen = () => work.preview?.units.find(({ id }) => id === listed.value);

  /** @param {string} unit */
  function choose(unit) {
    listed.value = unit;
    if (work.preview) update(work.preview);
  }

  /** @param {string | null} place */
  function add(place) {
    const unit = { side: side.value, kind: kind.value || null, name: name.value, turn: Number(turn.value) };
    name.value = "";
    return work.use({ tool: "unit", ...unit, place });
  }

  /** @param {File} file */
  function picture(file) {
    const [table, id] = listed.value ? ["units", listed.value] : ["kinds", kind.value];
    return work.usePicture(file, (sent) => ({ tool: "counter", table, id, file: sent.file }));
  }

  /** @param {Unit | undefined} unit @param {Point} point */
  function move(unit, point) {
    const place = placeAt(work.preview, point);
    cancel();
    return unit && place && work.use({ tool: "move", unit: unit.id, place: place.id });
  }

  /** @param {Point} point */
  function tap(point) {
    const [unit, place] = [unitAt(work.preview, point), placeAt(work.preview, point)];
    if (chosen() && unit !== chosen() && place) return move(chosen(), point);
    if (unit) return choose(unit === chosen() ? "" : unit.id);
    return place && add(place.id);
  }

  /** @param {Point[]} path */
  function drag(path) {
    const place = path.length > 0 && placeAt(work.preview, path[path.length - 1]);
    map.mark(place && outline(place.shape), place && line([path[0], place.at]));
  }

  /** @param {Preview} preview */
  function update(preview) {
    const { units, mapped } = preview;
    if (redrawn(preview)) {
      offer(side, preview.sides);
      offer(kind, preview.kinds.length > 0 ? preview.kinds : [{ id: "", name: "None" }]);
      offer(listed, [{ id: "", name: "A new unit" }, ...units.map((unit) => ({ id: unit.id, name: described(unit) }))]);
    }
    const unit = chosen();
    [forNew.hidden, forChosen.hidden, unmapped.hidden, kindPicture.hidden] = [
      Boolean(unit),
      !unit,
      mapped,
      !kind.value,
    ];
    say(next, advice(preview, unit));
    map.mark(
      unit?.at ? svg("circle", { class: "chosen", cx: unit.at[0], cy: unit.at[1], r: unit.size * 0.75 }) : false,
    );
  }

  /** A form's sender, which then chooses what it has added. @param {string} tool @param {HTMLSelectElement} menu */
  const adding = (tool, menu) => async (/** @type {Record<string, string>} */ values) => {
    const added = await work.use({ tool, ...values });
    if (added) menu.selectedIndex = menu.length - 1;
    return added;
  };
  const named = (/** @type {string} */ label) => field(label, h("input", { name: "name", required: true }));
  const coloured = () => field("Colour", h("input", { name: "colour", type: "color", value: "#3f8a4a" }));
  const symbols = select(
    work.setting.symbols.map((word) => [word, spoken(word)]),
    "infantry",
    { name: "symbol" },
  );
  const stats = field("Stats", h("input", { name: "stats", placeholder: "attack 4/2, movement 3, mounted" }));
  const change = (/** @type {Record<string, string>} */ values) =>
    work.use({ tool: "change-side", side: side.value, ...values });
  const changing = folded("Rename this side", "Rename the side", change, pair(named("New name"), coloured()));
  changing.addEventListener("toggle", () => {
    const [now, inputs] = [work.preview?.sides[side.selectedIndex], changing.querySelectorAll("input")];
    if (now) [inputs[0].value, inputs[1].value] = [now.name, now.colour];
  });
  forNew.append(
    h(
      "div",
      {},
      changing,
      folded("Add a side", "Add the side", adding("side", side), pair(named("Name of the side"), coloured())),
      folded(
        "Add a kind",
        "Add the kind",
        adding("kind", kind),
        pair(named("Name of the kind"), field("Symbol", symbols)),
        stats,
      ),
    ),
  );
  return {
    element: stack(next, field("Unit", listed), forNew, forChosen),
    update,
    tap,
    grabs: (point) => Boolean(work.preview?.mapped && unitAt(work.preview, point)),
    drag,
    drop: (path) => move(unitAt(work.preview, path[0]), path[path.length - 1]),
    cancel,
    picture,
  };
}

/** @param {Unit} unit */
const described = ({ name, at, turn }) => name + (at ? (turn ? ` (turn ${turn})` : "") : " (not on the map)");

/** @param {Preview} preview @param {Unit | undefined} unit */
function advice({ mapped, units }, unit) {
  const astray = units.filter(({ at }) => !at);
  if (unit) return mapped ? `Tap the place where ${unit.name} is to stand.` : `${unit.name} is chosen.`;
  if (!mapped) return "With no map, the units are on your own table, and each side has a tray here.";
  if (astray.length > 0) return `${astray[0].name} has no place on this map. Choose it under Unit, and tap a place.`;
  return "Tap a place to put a new unit there. Drag a counter to move it, or tap it for more.";
}
