"""Tools that add a terrain, and paint it on places, along roads and on hexsides."""

from itertools import pairwise
from string import ascii_letters, digits
from typing import Literal

from pydantic import Field

from hotwash.adapters.editor.area_tools import area_of
from hotwash.adapters.editor.draft import FIRST_TERRAINS, Draft, Tool, new_id, put, runs, written
from hotwash.adapters.editor.rewriting import Data
from hotwash.domain.errors import Refused
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.grid_schema import OPEN
from hotwash.domain.model import Colour, known


class AddTerrain(Tool):
    tool: Literal["terrain"]
    name: str = Field(min_length=1, max_length=200)
    colour: Colour
    pattern: str = "plain"
    cost: str = Field(default="", description="To enter it: a number, or `no`.")

    def apply(self, draft: Draft) -> None:
        word = new_id(self.name, "terrain", {*draft.board.chart.terrains, "other"})
        terrain: Data = {"name": self.name.strip(), "colour": self.colour}
        put(terrain, "pattern", self.pattern != "plain" and self.pattern)
        draft.chart().setdefault("terrains", {OPEN: FIRST_TERRAINS[OPEN]})[word] = terrain | {"glyph": word[0]}
        if cost := self.cost.strip().lower():
            try:
                draft.table("terrain", word)["cost"] = cost if cost == "no" else number(cost)
            except ValueError:
                raise Refused('A cost is a number such as 2 or 0.5, or "no" if nothing can enter.') from None


class Paint(Tool):
    tool: Literal["paint"]
    terrain: str
    places: tuple[str, ...]

    def apply(self, draft: Draft) -> None:
        board = draft.board
        terrain = known("terrain", self.terrain, board.chart.terrains)
        places = [place for place in dict.fromkeys(map(draft.place, self.places)) if board.terrain[place] != terrain]
        if cells := [place for place in places if place in board.cells]:
            _paint_cells(draft.table("map", "grid"), board, cells, terrain)
        for place in places:
            if place not in board.cells:
                area_of(draft, place)["terrain"] = terrain
        _show(draft)


class DrawRoad(Tool):
    """With no terrain, it rubs out every road along the way."""

    tool: Literal["road"]
    terrain: str | None
    through: tuple[str, ...]

    def apply(self, draft: Draft) -> None:
        board, chart, way = draft.board, draft.chart(), [*map(draft.place, self.through)]
        roads = chart.get("roads", [])
        if self.terrain is None:
            gone = set(map(frozenset, pairwise(way)))

            def stays(*pair: str) -> bool:
                return frozenset(map(board.find, pair)) not in gone

            roads = [road | {"through": run} for road in roads for run in runs(road["through"], stays)]
        else:
            terrain = known("terrain", self.terrain, board.chart.terrains)
            for run in runs(way, lambda a, b: b in board.neighbours[a] and terrain not in board.roads(a, b)):
                words = [written(board, place) for place in run]
                ending = [r for r in roads if r["terrain"] == terrain and board.find(r["through"][-1]) == run[0]]
                if ending:
                    ending[0]["through"] += words[1:]
                else:
                    roads.append({"terrain": terrain, "through": words})
        put(chart, "roads", roads)
        _show(draft)


class DrawHexsides(Tool):
    """With no terrain, it rubs out whatever lies on these borders."""

    tool: Literal["hexsides"]
    terrain: str | None
    between: tuple[tuple[str, str], ...]

    def apply(self, draft: Draft) -> None:
        board, chart = draft.board, draft.chart()
        pairs = dict.fromkeys(tuple(sorted(map(draft.place, pair))) for pair in self.between)
        listed = chart.get("hexsides", [])
        if self.terrain is None:
            gone = set(map(frozenset, pairs))
            for sides in listed:
                sides["between"] = [p for p in sides["between"] if frozenset(map(board.find, p)) not in gone]
        else:
            terrain = known("terrain", self.terrain, board.chart.terrains)
            if not any(sides["terrain"] == terrain for sides in listed):
                listed.append({"terrain": terrain, "between": []})
            next(sides for sides in listed if sides["terrain"] == terrain)["between"] += [
                [written(board, a), written(board, b)]
                for a, b in pairs
                if b in board.neighbours[a] and terrain not in board.hexsides(a, b)
            ]
        put(chart, "hexsides", [sides for sides in listed if sides["between"]])
        _show(draft)


class ShowTerrain(Tool):
    """Whether terrain is drawn over the picture."""

    tool: Literal["show"]
    painted: bool

    def apply(self, draft: Draft) -> None:
        if draft.board.chart.picture:
            draft.table("map", "picture")["painted"] = self.painted


def number(text: str) -> int | float:
    value = float(text.replace(",", "."))
    if not abs(value) < float("inf"):
        raise ValueError(text)
    return int(value) if value.is_integer() else value


def _show(draft: Draft) -> None:
    """Whoever paints on a picture wants to see it, unless he has said otherwise."""
    if "picture" in draft.chart():
        draft.table("map", "picture").setdefault("painted", True)


def _paint_cells(grid: Data, board: Map, cells: list[str], terrain: str) -> None:
    painted = set(cells)
    exceptions = {
        name: [word for word in words if board.find(word) not in painted]
        for name, words in grid.get("exceptions", {}).items()
    }
    if "rows" in grid:
        character = _character(grid["legend"], board, terrain)
        for column, row in map(board.cells.__getitem__, cells):
            grid["rows"][row] = grid["rows"][row][:column] + character + grid["rows"][row][column + 1 :]
    elif terrain != grid.get("terrain", OPEN):
        exceptions[terrain] = [*exceptions.get(terrain, ()), *(written(board, place) for place in cells)]
    put(grid, "exceptions", {name: words for name, words in exceptions.items() if words})


def _character(legend: dict[str, str], board: Map, terrain: str) -> str:
    """The terrain's character in the rows, added to the legend if need be."""
    wanted = board.chart.terrains[terrain].glyph.strip() + terrain[0] + ascii_letters + digits
    for character in (*legend, *wanted):
        if legend.setdefault(character, terrain) == terrain:
            return character
    raise Refused("The grid's legend has no character left for another terrain.")
