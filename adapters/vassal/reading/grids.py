"""A board's grid, and the name that it gives to a point in the board's own pixels."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil, floor
from typing import Literal, TypeAlias

from pydantic import Field

from hotwash.adapters.vassal.reading.text import filled
from hotwash.domain.maps.grids import Point
from hotwash.domain.model import Model

Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_MOST_LETTERS = 40


def rounded(value: float) -> int:
    """Halves go up, as Java's do."""
    return floor(value + 0.5)


class Axis(Model):
    """How columns or rows are numbered."""

    letters: bool = False
    leading: int = 1
    offset: int = 1
    descending: bool = False

    def label(self, index: int) -> str:
        number = index + self.offset
        sign, size = "-" * (number < 0), abs(number)
        if self.letters:  # after Z come AA, BB and CC
            return sign + chr(ord("A") + size % 26) * min(size // 26 + 1, _MOST_LETTERS)
        return sign + str(size).zfill(self.leading + 1)


class Numbering(Model):
    columns: Axis = Axis()
    rows: Axis = Axis()
    column_first: bool = True
    separator: str = ""
    stagger: bool = False
    format: str = "$gridLocation$"

    def name(self, column: int, row: int) -> str:
        across, down = self.columns.label(column), self.rows.label(row)
        both = self.separator.join((across, down) if self.column_first else (down, across))
        if self.format == "$gridLocation$":
            return both
        return filled(self.format, {"gridLocation": both, "column": across, "row": down})


class CellGrid(Model):
    """Hexes or squares. Hexes are flat-topped, with odd columns half a hex lower, until `sideways` swaps x and y."""

    kind: Literal["hex", "square"]
    x0: int
    y0: int
    dx: float = Field(description="Between columns.")
    dy: float = Field(description="Between centres in a column.")
    sideways: bool = False
    numbering: Numbering | None = None
    extent: tuple[int, int] = Field(description="The size of its board or zone, which descending numbers count from.")

    def name_at(self, point: Point) -> str | None:
        if self.numbering is None:
            return None
        column, row = self.cell_at(point)
        width, height = self.extent
        across, down = self.numbering.columns.descending, self.numbering.rows.descending
        if self.kind == "square":
            last_column, last_row = rounded(width / self.dx), rounded(height / self.dy)
        elif self.sideways:
            last_column, last_row, across, down = rounded(height / self.dx), rounded(width / self.dy), down, across
        else:  # crossed, as VASSAL has them
            last_column, last_row = rounded(width / self.dy), rounded(height / self.dx)
        if self.kind == "hex" and self.numbering.stagger and column % 2:
            row += 1
        return self.numbering.name(last_column - column if across else column, last_row - row if down else row)

    def cell_at(self, point: Point) -> tuple[int, int]:
        x, y = self._turned(point)
        column = rounded((x - self.x0) / self.dx)
        if self.kind == "square":
            return column, int((y - self.y0) / self.dy + 0.5)
        return column, rounded((y - self.y0 - self._drop(column)) / self.dy)

    def centre(self, column: int, row: int) -> Point:
        return self._turned((self.x0 + self.dx * column, self.y0 + self.dy * row + self._drop(column)))

    def outline(self, column: int, row: int) -> tuple[Point, ...]:
        x, y = self._turned(self.centre(column, row))
        hexagon = ((-2, 0), (-1, -1.5), (1, -1.5), (2, 0), (1, 1.5), (-1, 1.5))
        corners = hexagon if self.kind == "hex" else ((-1.5, -1.5), (1.5, -1.5), (1.5, 1.5), (-1.5, 1.5))
        return tuple(self._turned((x + self.dx * right / 3, y + self.dy * down / 3)) for right, down in corners)

    def around(self, column: int, row: int) -> Iterator[tuple[int, int]]:
        """The cells that share a side with this one."""
        yield from ((column, row - 1), (column, row + 1), (column - 1, row), (column + 1, row))
        if self.kind == "hex":
            other = row + 1 if column % 2 else row - 1
            yield from ((column - 1, other), (column + 1, other))

    def spanning(self, box: Box) -> tuple[range, range]:
        """Columns and rows that take in every centre in a box."""
        (left, top), (right, bottom) = self._turned(box[:2]), self._turned(box[2:])
        return (
            range(floor((left - self.x0) / self.dx), ceil((right - self.x0) / self.dx) + 1),
            range(floor((top - self.y0) / self.dy) - 1, ceil((bottom - self.y0) / self.dy) + 1),
        )

    def _drop(self, column: int) -> float:
        return self.dy / 2 if self.kind == "hex" and column % 2 else 0

    def _turned(self, point: Point) -> Point:
        return (point[1], point[0]) if self.sideways else point


class Region(Model):
    name: str
    at: tuple[int, int]


class RegionGrid(Model):
    kind: Literal["region"] = "region"
    regions: tuple[Region, ...]

    def name_at(self, point: Point) -> str | None:
        x, y = point
        nearest = min(self.regions, key=lambda region: (region.at[0] - x) ** 2 + (region.at[1] - y) ** 2, default=None)
        return nearest.name if nearest else None


class Zone(Model):
    name: str
    outline: tuple[tuple[int, int], ...] = Field(min_length=3)
    format: str = "$name$"
    grid: CellGrid | RegionGrid | None = Field(default=None, description="Its own.")
    uses_background: bool = False

    @cached_property
    def box(self) -> Box:
        xs, ys = zip(*self.outline, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def holds(self, point: Point) -> bool:
        """By the even-odd rule. The left and top edges are inside, and the others are not."""
        x, y = point
        left, top, right, bottom = self.box
        if not (left <= x < right and top <= y < bottom):
            return False
        return sum(x < crossing for crossing in self._crossings(y)) % 2 == 1

    def middle(self) -> Point:
        """A point inside, even of a crescent: the middle of the widest stretch half way down."""
        y = (self.box[1] + self.box[3]) // 2
        crossings = sorted(self._crossings(y))
        stretches = zip(crossings[::2], crossings[1::2], strict=True)
        left, right = max(stretches, key=lambda ends: ends[1] - ends[0], default=self.box[::2])
        return (left + right) / 2, y

    def _crossings(self, y: float) -> Iterator[float]:
        x1, y1 = self.outline[-1]
        for x2, y2 in self.outline:
            if (y1 > y) != (y2 > y):
                yield x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            x1, y1 = x2, y2


class ZonedGrid(Model):
    kind: Literal["zoned"] = "zoned"
    zones: tuple[Zone, ...]
    background: CellGrid | RegionGrid | None = None

    def zone_at(self, point: Point) -> Zone | None:
        return next((zone for zone in self.zones if zone.holds(point)), None)

    def grid_of(self, zone: Zone | None) -> CellGrid | RegionGrid | None:
        """The grid that has a part in the names of a zone, or of what is in no zone."""
        if zone and "$gridLocation$" not in zone.format:
            return None
        grid = zone.grid if zone and not zone.uses_background else self.background
        return None if isinstance(grid, CellGrid) and grid.numbering is None else grid

    def name_at(self, point: Point) -> str | None:
        return self.name_in(self.zone_at(point), point)

    def name_in(self, zone: Zone | None, point: Point) -> str | None:
        grid = self.grid_of(zone)
        return self.named(zone, grid.name_at(point) if grid else None)

    @staticmethod
    def named(zone: Zone | None, on_grid: str | None) -> str | None:
        return filled(zone.format, {"name": zone.name, "gridLocation": on_grid or ""}) if zone else on_grid


Grid: TypeAlias = CellGrid | RegionGrid | ZonedGrid
