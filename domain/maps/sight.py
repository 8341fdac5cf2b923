"""Sight lines over a grid."""

from collections.abc import Callable

from hotwash.domain.maps import grids
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.grids import Cell


class Sight:
    """Sight lines over a grid, for ground that does not change. A line is clear if nothing between blocks it.

    Cells are bits of one big number. A line's shape is worked out once, and serves wherever that line is laid.
    """

    def __init__(self, board: Map, blocks: Callable[[str], bool]) -> None:
        self._layout = board.layout
        self._cells = {place: board.lattice.standard(cell) for place, cell in board.cells.items()}
        self._rows = max((row for _, row in self._cells.values()), default=0) + 1
        self._bits = {place: self._bit(cell) for place, cell in self._cells.items()}
        # A line on offset rows can stray one column behind its start.
        self._behind = 3 * self._rows
        self._walls = sum(1 << bit + self._behind for place, bit in self._bits.items() if blocks(place))
        self._lines: dict[tuple[int, int], int] = {}

    def clear(self, a: str, b: str) -> bool:
        start, end = self._bits[a], self._bits[b]
        if end < start:
            a, b, start, end = b, a, end, start
        shape = end - start, start % 2
        line = self._lines.get(shape)
        if line is None:
            cells = grids.between(self._layout, self._cells[a], self._cells[b])
            line = self._lines[shape] = sum(1 << self._bit(cell) - start + self._behind for cell in cells)
        return not self._walls >> start & line

    def _bit(self, cell: Cell) -> int:
        """Columns are twice their height apart, so that each difference means one offset. Odd rows have odd bits."""
        return cell[0] * 2 * self._rows + cell[1]
