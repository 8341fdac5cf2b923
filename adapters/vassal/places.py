"""A module's windows as one chart, and the place on it of any pixel of any window."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hotwash.adapters.vassal.ids import Ids, slug
from hotwash.adapters.vassal.reading.layout import Cell, Layout, PlacedWindow
from hotwash.domain import limits
from hotwash.domain.errors import Refused
from hotwash.domain.maps.grids import Point
from hotwash.domain.maps.schema import Board, Chart, Place, Window

OFFBOARD = "offboard"
_GAP = 120
_SMALLEST = 200
"""Pixels: between two windows, and each way in one."""

_REGION = 20
"""A region is only a point, and is given a square this many pixels each way from it."""


class Located(NamedTuple):
    place: Place
    at: Point
    name: str
    """VASSAL's. It is the place's own, except for a cell that lies mostly off its board."""


class Places:
    """The largest window that everyone sees is at the left, and the rest lie in columns beside it."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        main = main_window(layout)
        order = [main, *(window for window in layout.windows if window is not main)]
        self._windows = dict(zip((window.id for window in order), _packed(order), strict=True))
        self._ids = Ids()
        self._rest = {key: self._whole(window, window.name) for key, window in self._windows.items()}
        self._offboard = {key: self._corner(window) for key, window in self._windows.items()}
        self._named: dict[tuple[str, str], list[Place]] = defaultdict(list)
        self._cells: list[tuple[str, Cell, Place]] = []
        self.left_out = 0
        """The named places past the limit. A piece on one is in its window's own place."""
        for window in order:
            cells = layout.cells(window.id)
            room = max(0, limits.PLACES - 2 * len(order) - len(self._cells))
            self.left_out += max(0, len(cells) - room)
            for cell in cells[:room]:
                place = self._place(window.id, cell, "" if window is main else f"{window.name} ")
                self._named[window.id, cell.name].append(place)
                self._cells.append((window.id, cell, place))

    def chart(self, counter: float) -> Chart:
        places = (*self._rest.values(), *self._offboard.values(), *(place for _, _, place in self._cells))
        return Chart(places=places, windows=tuple(self._windows.values()), counter=counter)

    def neighbours(self) -> Iterator[tuple[str, str]]:
        """Each pair of places that a grid puts side by side."""
        for window, cell, place in self._cells:
            for name in cell.neighbours:
                if other := self._nearest(window, name, self._point(window, cell.snap)):
                    yield place.id, other.id

    def locate(self, window: str | None, x: int, y: int) -> Located | None:
        if window not in self._windows:
            return None
        width, height = self._windows[window].size
        at = self._point(window, (min(max(x, 0), width), min(max(y, 0), height)))
        name = self.layout.locate(window, x, y)
        place = self._nearest(window, name, at) if name else None
        place = place or (self._rest if self.layout.board_at(window, x, y) else self._offboard)[window]
        return Located(place, at, name or place.name or "")

    def _nearest(self, window: str, name: str, at: Point) -> Place | None:
        """Two boards or zones may each have a cell of one name."""
        return min(self._named.get((window, name), ()), key=lambda place: math.dist(place.at or at, at), default=None)

    def _point(self, window: str, point: Point) -> Point:
        left, top = self._windows[window].at
        return float(round(left + point[0])), float(round(top + point[1]))

    def _place(self, window: str, cell: Cell, prefix: str) -> Place:
        return Place(
            id=self._ids.fresh(slug(prefix + cell.name, "at")),
            name=cell.name,
            shape=tuple(self._point(window, corner) for corner in shape_of(cell)),
            at=self._point(window, cell.snap),
        )

    def _whole(self, window: Window, name: str) -> Place:
        (left, top), (width, height) = window.at, window.size
        middle = left + width / 2, top + height / 2
        return Place(
            id=self._ids.fresh(slug(name, "map")), name=name, shape=_box(middle, width / 2, height / 2), at=middle
        )

    def _corner(self, window: Window) -> Place:
        at = window.at[0] + 1, window.at[1] + 1
        return Place(id=self._ids.fresh(OFFBOARD), name=OFFBOARD, shape=_box(at, 1, 1), at=at)


def main_window(layout: Layout) -> PlacedWindow:
    if not layout.windows:
        raise Refused("The module has no map that Hotwash can read. Import its logs without it.")
    return max(layout.windows, key=lambda w: (w.window.seen_by is None, w.window.kind == "Map", math.prod(w.size)))


def shape_of(cell: Cell) -> tuple[Point, ...]:
    return cell.polygon if len(cell.polygon) > 2 else _box(cell.snap, _REGION, _REGION)


def _box(middle: Point, across: float, down: float) -> tuple[Point, ...]:
    x, y = middle
    return (x - across, y - down), (x + across, y - down), (x + across, y + down), (x - across, y + down)


def _packed(windows: list[PlacedWindow]) -> Iterator[Window]:
    left = top = right = 0
    tallest = max(window.size[1] for window in windows)
    for number, window in enumerate(windows):
        width, height = (max(side, _SMALLEST) for side in window.size)
        if number == 1 or (top and top + height > tallest):
            left, top = right + _GAP, 0
        boards = tuple(
            Board(file=b.image, at=(left + b.corner[0], top + b.corner[1]), size=b.size, reversed=b.reversed)
            for b in window.boards
        )
        yield Window(name=window.name, at=(left, top), size=(width, height), boards=boards)
        top, right = top + height + _GAP, max(right, left + width)
