"""Finds one of our grids in a window's hexes or squares, with the numbering that gives them VASSAL's names."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple

from hotwash.adapters.vassal.ids import slug
from hotwash.adapters.vassal.reading.layout import Cell as Named
from hotwash.domain import limits
from hotwash.domain.maps.grids import Cell, Point, check_count
from hotwash.domain.maps.lattice import Lattice
from hotwash.domain.maps.numbering import Numbering, References

_SLACK = 0.25
"""How far a cell may lie from its place in the grid, as a share of its width. Boards seldom meet exactly."""

_CLEAR_OF_NAMES = Numbering(style="letters", first_row=1001)
"""For ids that no module prints, where a1 would be one cell's id and another's name."""


class _Shape(NamedTuple):
    lattice: Lattice
    pitch: Point
    """Pixels from column to column, and from row to row."""


@dataclass(frozen=True)
class FittedGrid:
    lattice: Lattice
    pitch: Point
    origin: Point
    """The pixel in the middle of the top left cell."""
    cells: dict[Cell, Named]
    size: tuple[int, int]
    numbering: Numbering | None = None
    numbered: bool = False
    """Whether the numbering gives every cell its name."""

    @property
    def references(self) -> References:
        return References(self.numbering, *self.size)

    def point(self, pixel: Point) -> Point:
        """A pixel of the window, in the map's units."""
        first, pitch = self.lattice.centre((0, 0)), self.lattice.pitch
        x, y = (first[k] + (pixel[k] - self.origin[k]) * pitch[k] / self.pitch[k] for k in (0, 1))
        return x, y

    def data(self) -> dict[str, Any]:
        """As `map.grid` is written. The module's picture has its own lines."""
        called, lattice = self.references.id, self.lattice
        data: dict[str, Any] = {
            "layout": lattice.layout,
            "top": "flat" if lattice.in_columns else "pointed",
            "shifted": "odd" if lattice.odd_shifted else "even",
            "size": self.size,
            "ruled": False,
            "omit": [called(cell) for cell in _every_cell(self.size) if cell not in self.cells],
            "names": {} if self.numbered else {called(cell): named.name for cell, named in self.cells.items()},
        }
        return data | ({"numbering": self.numbering.model_dump()} if self.numbering else {})


def fitted_grid(cells: Sequence[Named]) -> FittedGrid | None:
    """The grid that most of these places lie on, if there is one."""
    shapes = [(cell, _shape(cell)) for cell in cells if cell.kind in ("hex", "square")]
    if not shapes:
        return None
    shape, _ = Counter(shape for _, shape in shapes).most_common(1)[0]
    alike = [cell for cell, its in shapes if its == shape]
    if 2 * len(alike) <= len(cells) or not min(shape.pitch) > 0:
        return None
    # Either set of columns can be called the shifted one, and the numbers may run straight across in only one way.
    shifts = (False, True) if shape.lattice.layout == "hex" else (False,)
    grids = [_laid(alike, replace(shape.lattice, odd_shifted=odd), shape.pitch) for odd in shifts]
    check_count("map", math.prod(grids[0].size))
    for grid in grids:
        for numbering in _numberings(grid):
            printed = References(numbering, *grid.size).printed
            if all(printed(cell) == named.name for cell, named in grid.cells.items()):
                return replace(grid, numbering=numbering, numbered=True)
    grid = grids[0]
    ids = set(map(grid.references.id, _every_cell(grid.size)))
    return grid if ids.isdisjoint(slug(cell.name, "at") for cell in cells) else replace(grid, numbering=_CLEAR_OF_NAMES)


def _every_cell(size: tuple[int, int]) -> Iterator[Cell]:
    return product(range(size[0]), range(size[1]))


def _middle(cell: Named) -> Point:
    return fmean(x for x, _ in cell.polygon), fmean(y for _, y in cell.polygon)


def _shape(cell: Named) -> _Shape:
    xs, ys = zip(*cell.polygon, strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    if cell.kind == "square":
        return _Shape(Lattice(), (round(width, 4), round(height, 4)))
    flat = math.isclose(ys[1], ys[2])
    across, down = (0.75 * width, height) if flat else (width, 0.75 * height)
    return _Shape(Lattice("hex", in_columns=flat), (round(across, 4), round(down, 4)))


def _laid(cells: Sequence[Named], lattice: Lattice, pitch: Point) -> FittedGrid:
    """Those that are in line with the middle one, each at its column and row."""
    across = 0 if lattice.in_columns else 1
    along = 1 - across
    steps = [(x / pitch[0], y / pitch[1]) for x, y in map(_middle, cells)]
    anchor = steps[len(steps) // 2]
    edge = anchor[across] + min(round(step[across] - anchor[across]) for step in steps)

    def unshifted(step: Point) -> Point:
        line = round(step[across] - edge)
        shift = lattice.is_shifted((line, line)) / 2
        return (step[0], step[1] - shift) if along else (step[0] - shift, step[1])

    start, found = unshifted(anchor), dict[Cell, Named]()
    for cell, (x, y) in zip(cells, map(unshifted, steps), strict=True):
        exact = x - start[0], y - start[1]
        if math.dist(exact, nearest := (round(exact[0]), round(exact[1]))) <= _SLACK:
            found.setdefault(nearest, cell)
    least = [min(cell[k] for cell in found) for k in (0, 1)]
    least[across] = round(edge - anchor[across])
    placed = {(x - least[0], y - least[1]): cell for (x, y), cell in found.items()}
    origin = [start[k] + least[k] + (k == along) * lattice.is_shifted((0, 0)) / 2 for k in (0, 1)]
    columns, rows = (max(cell[k] for cell in placed) + 1 for k in (0, 1))
    return FittedGrid(lattice, pitch, (origin[0] * pitch[0], origin[1] * pitch[1]), placed, (columns, rows))


def _numberings(grid: FittedGrid) -> Iterator[Numbering]:
    """Each numbering that could give one of the cells its name."""
    (column, row), named = next(iter(grid.cells.items()))
    ways = product(_readings(named.name), ("column-row", "row-column"), ("top", "bottom"), ("left", "right"))
    for (style, lead, trail), order, end, side in ways:
        across, down = (lead, trail) if order == "column-row" else (trail, lead)
        across -= column if side == "left" else grid.size[0] - 1 - column
        down -= row if end == "top" else grid.size[1] - 1 - row
        lettered = style == "letters"
        if lettered and (across if order == "column-row" else down) < 1:
            continue
        if 0 <= across <= limits.PLACES and 0 <= down <= limits.PLACES:
            firsts = {"first_column": across, "first_row": down, "start": f"{end}-{side}"}
            yield Numbering.model_validate({"style": style, "order": order, "doubled": lettered} | firsts)


def _readings(name: str) -> Iterator[tuple[str, int, int]]:
    """A name as a style and two numbers. After Z, VASSAL's letters are AA and BB."""
    if re.fullmatch("[0-9]{4,8}", name):
        yield from (("numbers", int(name[:cut]), int(name[cut:])) for cut in range(2, len(name) - 1))
    elif found := re.fullmatch(r"(([A-Z])\2*)([0-9]{1,4})", name):
        yield "letters", 26 * (len(found[1]) - 1) + ord(found[2]) - ord("A") + 1, int(found[3])
