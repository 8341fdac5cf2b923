"""Grid geometry: names, shapes, neighbours, ranges and straight lines, for squares, offset squares and hexes."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_lowercase
from typing import Literal, TypeAlias

from hotwash.domain import limits
from hotwash.domain.errors import BadKey

__all__ = ["Cell", "Point", "around", "box", "cell_id", "centre", "check_size", "outline", "span"]
"""What the kit offers."""

Layout: TypeAlias = Literal["square", "offset", "hex"]
"""Squares have eight neighbours. Offset squares and hexes have six: every second row is half a cell to the right."""

Cell: TypeAlias = tuple[int, int]
"""A column and a row, each from 0."""

Point: TypeAlias = tuple[float, float]
"""East, then south. A cell is one wide."""

HEX_RADIUS = 1 / math.sqrt(3)
_SQUARE_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_HEX_STEPS = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))


def cell_id(cell: Cell) -> str:
    """A cell's name, as in a spreadsheet: a1, b1, ... z1, aa1."""
    column, letters = cell[0] + 1, ""
    while column:
        column, letter = divmod(column - 1, len(ascii_lowercase))
        letters = ascii_lowercase[letter] + letters
    return f"{letters}{cell[1] + 1}"


def check_size(key: str, rows: Sequence[str]) -> None:
    """Refuse a map, drawn as rows of text at this scenario key, that has too many cells."""
    check_count(key, sum(len(row) - row.count(" ") for row in rows))


def check_count(key: str, places: int) -> None:
    if places > limits.PLACES:
        raise BadKey(key, f"a map may have {limits.PLACES:,} places, and this has {places:,}")


def centre(layout: Layout, cell: Cell) -> Point:
    column, row = cell
    east = column + 0.5 + (0.5 if layout != "square" and row % 2 else 0)
    return east, HEX_RADIUS * (1 + 1.5 * row) if layout == "hex" else row + 0.5


def box(west: float, north: float, east: float, south: float) -> tuple[Point, ...]:
    return (west, north), (east, north), (east, south), (west, south)


def edges(shape: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(shape, [*shape[1:], shape[0]], strict=True)


def outline(layout: Layout, cell: Cell) -> tuple[Point, ...]:
    x, y = centre(layout, cell)
    if layout != "hex":
        return box(x - 0.5, y - 0.5, x + 0.5, y + 0.5)
    angles = (math.radians(60 * corner - 90) for corner in range(6))
    return tuple((round(x + HEX_RADIUS * math.cos(a), 3), round(y + HEX_RADIUS * math.sin(a), 3)) for a in angles)


def around(layout: Layout, cell: Cell) -> list[Cell]:
    """The cells that touch this one, whether or not they are on the map."""
    if layout == "square":
        return [(cell[0] + east, cell[1] + south) for east, south in _SQUARE_STEPS]
    q, r = _axial(cell)
    return [_offset(q + dq, r + dr) for dq, dr in _HEX_STEPS]


def span(layout: Layout, a: Cell, b: Cell) -> float:
    """The range from one cell to another: by ruler on squares, else by counting cells."""
    if layout == "square":
        return math.dist(a, b)
    (aq, ar), (bq, br) = _axial(a), _axial(b)
    return max(abs(aq - bq), abs(ar - br), abs(aq + ar - bq - br))


def between(layout: Layout, a: Cell, b: Cell) -> list[Cell]:
    """The cells on the straight line from one cell to another, without either end. Both ways give the same cells."""
    if b < a:
        return between(layout, b, a)[::-1]
    if layout == "square":
        steps = max(abs(a[0] - b[0]), abs(a[1] - b[1]))
        return [(_nearest(a[0], b[0], i, steps), _nearest(a[1], b[1], i, steps)) for i in range(1, steps)]
    steps = int(span(layout, a, b))
    (aq, ar), (bq, br) = _axial(a), _axial(b)
    # The nudge settles a line that runs exactly along the edge between two cells.
    return [_hex_at(aq + (bq - aq) * i / steps + 1e-6, ar + (br - ar) * i / steps + 2e-6) for i in range(1, steps)]


def _nearest(start: int, end: int, step: int, steps: int) -> int:
    return start + (2 * (end - start) * step + steps) // (2 * steps)


def _axial(cell: Cell) -> Cell:
    return cell[0] - cell[1] // 2, cell[1]


def _offset(q: int, r: int) -> Cell:
    return q + r // 2, r


def _hex_at(q: float, r: float) -> Cell:
    corners = product((math.floor(q), math.ceil(q)), (math.floor(r), math.ceil(r)))
    return _offset(*min(corners, key=lambda c: (q - c[0]) ** 2 + (q - c[0]) * (r - c[1]) + (r - c[1]) ** 2))
