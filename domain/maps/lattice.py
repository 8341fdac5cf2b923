"""A grid's geometry whichever way it lies: in rows or in columns, with the even or the odd ones shifted."""

from dataclasses import dataclass

from hotwash.domain.maps import grids
from hotwash.domain.maps.grids import Cell, Layout, Point


@dataclass(frozen=True, slots=True)
class Lattice:
    """`grids` knows only rows of which the even ones are shifted. Every other grid is that one, mirrored or moved."""

    layout: Layout = "square"
    in_columns: bool = False
    odd_shifted: bool = False

    @property
    def pitch(self) -> Point:
        """The distance from one column to the next, and from one row to the next."""
        return self._mirrored((1, 1.5 * grids.HEX_RADIUS if self.layout == "hex" else 1))

    def standard(self, cell: Cell) -> Cell:
        """A cell as `grids` numbers it."""
        along, across = cell[::-1] if self.in_columns else cell
        return along, across + self.odd_shifted

    def is_shifted(self, cell: Cell) -> bool:
        return self.layout != "square" and self.standard(cell)[1] % 2 == 1

    def centre(self, cell: Cell) -> Point:
        return self._point(grids.centre(self.layout, self.standard(cell)))

    def outline(self, cell: Cell) -> tuple[Point, ...]:
        return tuple(map(self._point, grids.outline(self.layout, self.standard(cell))))

    def around(self, cell: Cell) -> list[Cell]:
        return [self._cell(near) for near in grids.around(self.layout, self.standard(cell))]

    def span(self, a: Cell, b: Cell) -> float:
        return grids.span(self.layout, self.standard(a), self.standard(b))

    def between(self, a: Cell, b: Cell) -> list[Cell]:
        return [self._cell(cell) for cell in grids.between(self.layout, self.standard(a), self.standard(b))]

    def _cell(self, standard: Cell) -> Cell:
        along, across = standard[0], standard[1] - self.odd_shifted
        return (across, along) if self.in_columns else (along, across)

    def _point(self, standard: Point) -> Point:
        return self._mirrored((standard[0], standard[1] - min(self.pitch) if self.odd_shifted else standard[1]))

    def _mirrored(self, point: Point) -> Point:
        return point[::-1] if self.in_columns else point
