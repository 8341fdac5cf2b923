"""Tools that put a picture under the map, and lay a grid and fit it to the picture."""

import math
from itertools import product
from typing import Literal

from pydantic import Field

from hotwash.adapters.editor.draft import Draft, Tool, put, written
from hotwash.adapters.editor.rewriting import Data
from hotwash.domain import limits
from hotwash.domain.errors import Refused
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.grids import Cell, Point
from hotwash.domain.maps.lattice import Lattice
from hotwash.domain.maps.numbering import Numbering
from hotwash.domain.maps.schema import Grid

_FIRST_COLUMNS = 12
_TAP_ERROR, _STRETCH = 0.06, 0.015
"""How far off a tapped cell's size is likely to be, and how far a scan is likely to be stretched."""


class UsePicture(Tool):
    """The picture goes under the whole map. With no map, it gets a grid to begin with."""

    tool: Literal["picture"]
    file: str
    width: int = Field(gt=0)
    height: int = Field(gt=0)

    def apply(self, draft: Draft) -> None:
        if "map" not in draft.data:
            rows = round(_FIRST_COLUMNS * Lattice("hex", True).pitch[0] * self.height / self.width)
            size = _FIRST_COLUMNS, max(1, min(rows, 100))
            LayGrid(tool="grid", shape="flat", size=size, numbering=Numbering()).apply(draft)
        draft.table("map", "picture")["file"] = self.file
        if draft.data["map"]["picture"].keys() == {"file"}:
            _cover(draft, self.width, self.height)


class LayGrid(Tool):
    """Each cell keeps its column and row, with its terrain, roads and units. Any areas make way for the grid.

    `taps` are pixels of the picture: the middles of the top left cell, of the next one, and of the bottom right one.
    The next is in the second row if hexes are pointed, and else in the second column. With no `size`, they give it.
    """

    tool: Literal["grid"]
    shape: Literal["flat", "pointed", "square"]
    size: tuple[int, int] | None = None
    shifted: Literal["even", "odd"] = "even"
    numbering: Numbering | None = None
    taps: tuple[Point, Point, Point] | None = None

    def apply(self, draft: Draft) -> None:
        before = draft.board if "map" in draft.data else None
        lattice, chart = self._lattice(), draft.chart()
        columns, rows = size = self.size or self._counted(lattice)
        if min(size) < 1 or columns * rows > limits.PLACES:
            raise Refused(f"A grid has from 1 to {limits.PLACES:,} cells, and {columns} by {rows} is outside that.")
        if "grid" not in chart:
            for key in ("places", "counter"):
                chart.pop(key, None)
            if before and (under := before.chart.picture):
                across = max(x for spot in before.places.values() for x, _ in spot.shape) / under.fit(None)[1][0]
                chart["picture"] = {"file": under.file, "cell": round(max(across / columns, 20), 2)}
        grid = draft.table("map", "grid")
        grid["layout"] = lattice.layout
        put(grid, "top", lattice.in_columns and "flat")
        put(grid, "shifted", lattice.odd_shifted and "odd")
        if before is None or before.chart.grid is None or before.chart.grid.numbering != self.numbering:
            numbering = self.numbering and self.numbering.model_dump(exclude_defaults=True)
            put(grid, "numbering", self.numbering and {"style": self.numbering.style} | (numbering or {}))
        _resize(grid, size, next(iter(chart.get("terrains", ["open"]))))
        if self.taps:
            draft.table("map", "picture").update(_fitted(lattice, size, self.taps[0], self.taps[2]))
        if before:
            _renumber(draft, before, size)

    def _lattice(self) -> Lattice:
        if self.shape == "square":
            return Lattice()
        flat, odd = self.shape == "flat", self.shifted == "odd"
        if self.taps and not self.size:
            odd = self.taps[1][flat] < self.taps[0][flat]
        return Lattice("hex", flat, odd)

    def _counted(self, lattice: Lattice) -> Cell:
        """The size that best suits both the tapped cell's width and the cells' true proportions."""
        if not self.taps:
            raise Refused("Say how many columns and rows there are, or tap the cells.")
        first, second, last = self.taps
        width = math.dist(first, second)
        if width < 6 or min(last[0] - first[0], last[1] - first[1]) < width / 3:
            raise Refused("Those taps make no grid. Tap the top left cell, the next one, and the bottom right one.")
        guesses = [(last[k] - first[k]) / width / lattice.pitch[k] + 1 for k in (0, 1)]
        near = [range(max(2, int(guess * 0.8)), int(guess * 1.25) + 3) for guess in guesses]

        def misfit(size: Cell) -> float:
            wide, high = (pixels / lattice.pitch[k] for k, pixels in enumerate(_pitch(lattice, size, first, last)))
            return math.hypot(math.log(math.sqrt(wide * high) / width) / _TAP_ERROR, math.log(wide / high) / _STRETCH)

        if guesses[0] * guesses[1] > limits.PLACES:
            return round(guesses[0]), round(guesses[1])
        return min(product(near[0], near[1]), key=misfit)


class Nudge(Tool):
    """In the picture's pixels: `move` shifts the whole grid, and `stretch` its far corner alone."""

    tool: Literal["nudge"]
    move: Point = (0, 0)
    stretch: Point = (0, 0)

    def apply(self, draft: Draft) -> None:
        chart = draft.board.chart
        if not (chart.grid and chart.picture):
            raise Refused("Only a grid on a picture can be nudged.")
        lattice, references = chart.grid.lattice(), chart.grid.references()
        corner, pixel = chart.picture.fit(chart.grid)
        steps, middle = (max(references.columns - 1, 1), max(references.rows - 1, 1)), lattice.centre((0, 0))
        draft.table("map", "picture").update(
            offset=[round((middle[k] - corner[k]) / pixel[k] + self.move[k], 1) for k in (0, 1)],
            cell=[round(lattice.pitch[k] / pixel[k] + self.stretch[k] / steps[k], 3) for k in (0, 1)],
        )


def _cover(draft: Draft, width: int, height: int) -> None:
    """Scale the picture so that the places just fit on it."""
    picture = (chart := draft.table("map")).pop("picture")
    corners = [corner for spot in draft.board.places.values() for corner in spot.shape]
    east, south = (max(*axis, 1) for axis in zip(*corners, strict=True))
    chart["picture"] = picture | {"cell": round(min(width / east, height / south), 2)}


def _pitch(lattice: Lattice, size: Cell, first: Point, last: Point) -> list[float]:
    """The pixels from column to column and from row to row, between the middles of two opposite corners."""
    start, end = lattice.centre((0, 0)), lattice.centre((size[0] - 1, size[1] - 1))
    return [(last[k] - first[k]) / (end[k] - start[k]) * lattice.pitch[k] for k in (0, 1)]


def _fitted(lattice: Lattice, size: Cell, first: Point, last: Point) -> Data:
    if min(size) < 2:
        raise Refused("A grid that is fitted by its corners has at least two columns and two rows.")
    cell = [round(pixels, 3) for pixels in _pitch(lattice, size, first, last)]
    return {"offset": [round(pixels, 1) for pixels in first], "cell": cell}


def _resize(grid: Data, size: Cell, usual: str) -> None:
    if "rows" not in grid:
        grid["size"] = list(size)
        if usual != "open":
            grid.setdefault("terrain", usual)
    elif size != (max(len(row.rstrip()) for row in grid["rows"]), len(grid["rows"])):
        fill = max(grid["legend"], key="".join(grid["rows"]).count)
        grid["rows"] = [row.ljust(size[0], fill)[: size[0]] for row in (grid["rows"] + [""] * size[1])[: size[1]]]


def _renumber(draft: Draft, before: Map, size: Cell) -> None:
    grid = draft.table("map", "grid")
    references = Grid(layout="square", size=size, numbering=_numbering(grid)).references()
    old = before.chart.grid
    whole = Map(before.chart.model_copy(update={"grid": old.model_copy(update={"omit": ()})})) if old else before

    def moved(place: str) -> str | None:
        if (cell := whole.places[place].cell) is None:
            return place if old else None
        return references.printed(cell) if cell[0] < size[0] and cell[1] < size[1] else None

    def now(word: str) -> str | None:
        place = whole.require("map", word)
        return word if moved(place) == written(whole, place) else moved(place)

    put(grid, "names", {cell.lower(): name for word, name in grid.get("names", {}).items() if (cell := now(word))})
    put(grid, "omit", [*filter(None, map(now, grid.get("omit", ())))])
    exceptions = {terrain: [*filter(None, map(now, words))] for terrain, words in grid.get("exceptions", {}).items()}
    put(grid, "exceptions", {terrain: words for terrain, words in exceptions.items() if words})
    draft.follow_places(before, moved)


def _numbering(grid: Data) -> Numbering | None:
    return Numbering.model_validate(grid["numbering"]) if "numbering" in grid else None
