"""A scenario's text as the editor draws it: the map with every unit on it, and what the tools choose among."""

from collections.abc import Callable
from typing import Any, TypedDict

from hotwash.adapters.drawing.ground import ground, patterns
from hotwash.adapters.drawing.images import Faces, Image, face_definitions
from hotwash.adapters.drawing.sheet import Box, Sheet
from hotwash.adapters.drawing.stacks import all_pieces
from hotwash.adapters.drawing.svg import placed, tag
from hotwash.adapters.editor.draft import HOMEBREW, Draft, tables
from hotwash.adapters.editor.rewriting import ORIGIN, Data, read
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.grids import Point
from hotwash.domain.model import plain, titled
from hotwash.domain.scenarios import loading
from hotwash.domain.state import State
from hotwash.replays.log.gamelog import GameLog, first_rows
from hotwash.replays.log.store import MemoryStore
from hotwash.replays.play import answering

_BLANK_COUNTERS = 24, 16
"""The room to draw areas in, where there is no picture."""


class Named(TypedDict):
    id: str
    name: str


class Coloured(Named):
    colour: str


class ShownPlace(Named):
    shape: list[Point]
    at: Point
    label: str
    terrain: str
    neighbours: tuple[str, ...] | None
    """None for a cell of a grid."""


class ShownUnit(Named):
    """One that the text puts nowhere on the map has no `at`."""

    side: str
    turn: int
    at: Point | None
    size: float
    svg: str


class ShownGrid(TypedDict):
    shape: str
    size: tuple[int, int]
    shifted: str
    numbering: dict[str, Any] | None


class ShownPicture(TypedDict):
    box: Box
    pixels: tuple[int, int]
    painted: bool


class Preview(TypedDict):
    """Points are in drawing units, of which `scale` make one of the map's. Only a homebrew scenario has `tools`."""

    tools: bool
    mapped: bool
    page: Box
    scale: float
    svg: str
    picture: ShownPicture | None
    grid: ShownGrid | None
    places: list[ShownPlace]
    units: list[ShownUnit]
    terrains: list[Coloured]
    sides: list[Coloured]
    kinds: list[Named]
    actions: list[Named]


def preview(text: str, image: Callable[[str, bool], Image | None]) -> Preview:
    """`image` gives a picture by its file, and by whether it is the map's. Errors in the rules do not matter here."""
    data = read(text)
    tools = data.get("ruleset") == HOMEBREW
    listed = tables(data.get("units")) if tools else {}
    if tools:
        forces = {key: data[key] for key in ("ruleset", "sides", "kinds", "map") if key in data}
        scenario = loading.check_scenario(forces | {"units": on_the_map(data, reinforcements=True)}, ORIGIN)
    else:
        scenario = loading.parse_scenario(text, ORIGIN)
    opening, board, chart = loading.opening(scenario), scenario.board, scenario.board.chart
    state = GameLog(MemoryStore(first_rows(answering.begin(opening, 1)))).line().state()
    under = chart.picture.file if chart.picture else None
    scan = image(under, True) if under else None
    sheet = Sheet(board, scan, Faces(lambda name: image(name, False)))
    units = _units(sheet, state, listed)
    faces = face_definitions(sheet.faces, "".join(unit["svg"] for unit in units))
    mapped = "map" in data or not tools
    return {
        "tools": tools,
        "mapped": mapped,
        "page": _page(sheet, roomy=tools and mapped and not chart.grid and not scan),
        "scale": sheet.scale,
        "svg": tag("defs", patterns(sheet), faces) + ground(sheet),
        "picture": {"box": sheet.scan[1], "pixels": (scan.width, scan.height), "painted": sheet.painted}
        if sheet.scan and scan
        else None,
        "grid": _grid(board),
        "places": _places(sheet) if mapped else [],
        "units": units,
        "terrains": [{"id": word, "name": one.name, "colour": one.colour} for word, one in chart.terrains.items()],
        "sides": [{"id": word, "name": one.name, "colour": one.colour} for word, one in opening.rulebook.sides.items()],
        "kinds": _named(data.get("kinds")) if tools else [],
        "actions": _named(data.get("actions")) if tools else [],
    }


def on_the_map(data: Data, *, reinforcements: bool) -> dict[str, Data]:
    """The units that have a place, each in the first of them, in plain sight and there from the start."""
    board, units = Draft(data).board if "map" in data else None, {}
    for word, unit in tables(data.get("units")).items():
        written = unit.get("place")
        first = str(written[0] if isinstance(written, list) and written else written)
        if (reinforcements or not unit.get("turn")) and (board is None or len(board.matches(first)) == 1):
            kept = {key: value for key, value in unit.items() if key not in ("place", "turn", "when")}
            units[word] = kept | {"hidden": False} | ({"place": first} if board else {})
    return units


def _page(sheet: Sheet, roomy: bool) -> Box:
    page = sheet.page
    far = [count * sheet.chart.counter * sheet.scale for count in _BLANK_COUNTERS]
    corners = [(page.x, page.y), (page.x + page.width, page.y + page.height)]
    return Box.around([*corners, (0, 0), (far[0], far[1])]).grown(50) if roomy else page


def _grid(board: Map) -> ShownGrid | None:
    if (grid := board.chart.grid) is None:
        return None
    return {
        "shape": grid.top if grid.layout == "hex" else "square",
        "size": (grid.references().columns, grid.references().rows),
        "shifted": grid.shifted,
        "numbering": grid.numbering.model_dump() if grid.numbering else None,
    }


def _places(sheet: Sheet) -> list[ShownPlace]:
    return [
        {
            "id": spot.id,
            "name": spot.name,
            "label": spot.label or "",
            "shape": [(round(x, 2), round(y, 2)) for x, y in sheet.shapes[spot.id]],
            "at": sheet.at(spot.id),
            "terrain": spot.terrain,
            "neighbours": None if spot.cell else sheet.board.neighbours[spot.id],
        }
        for spot in sheet.board.places.values()
    ]


def _units(sheet: Sheet, state: State, listed: dict[str, Data]) -> list[ShownUnit]:
    drawn = {piece.id: piece for piece in all_pieces(sheet, state) if piece.kind == "unit" and piece.at}
    units: list[ShownUnit] = []
    for word in listed or drawn:
        unit, piece = listed.get(word, {}), drawn.get(word)
        units.append(
            {
                "id": word,
                "name": piece.title if piece else str(unit.get("name") or titled(word)),
                "side": plain(str(unit.get("side", ""))),
                "turn": turn if isinstance(turn := unit.get("turn"), int) else 0,
                "at": piece.at if piece else None,
                "size": 100 * piece.scale if piece else 0,
                "svg": placed(*piece.at, piece.face, scale=piece.scale) if piece and piece.at else "",
            }
        )
    return units


def _named(table: object) -> list[Named]:
    return [{"id": word, "name": str(one.get("name") or titled(word))} for word, one in tables(table).items()]
