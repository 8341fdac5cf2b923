"""A map's geometry in drawing units, in which a counter is 100 wide."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache, partial
from typing import NamedTuple

from hotwash.adapters.drawing.images import Faces, Image
from hotwash.adapters.drawing.layers import layered
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.grids import Point, edges

COUNTER = 100


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Sequence[Point]) -> "Box":
        xs, ys = [x for x, _ in points], [y for _, y in points]
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x <= self.width and 0 <= point[1] - self.y <= self.height

    def overlaps(self, other: "Box") -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height


class Sheet:
    """A map scaled to drawing units, with its extent, margins and text size."""

    def __init__(
        self, board: Map, scan: Image | None = None, faces: Faces | None = None, boards: dict[str, Image] | None = None
    ) -> None:
        self.board = board
        self.faces, self.boards = faces or Faces(), boards or {}
        """The pictures for counters and for the windows' boards, by the names that the scenario gives them."""
        self.layered = lru_cache(maxsize=8192)(partial(layered, self.faces))
        self.chart = board.chart
        self.scale = COUNTER / self.chart.counter
        self.shapes = {name: [self.point(p) for p in spot.shape] for name, spot in board.places.items()}
        self.scan: tuple[str, Box] | None = None
        """The URL of the map's picture, and where it lies."""
        self.windows = [self.box(window.at, window.size) for window in self.chart.windows]
        self.painted = not self.windows
        """Whether terrain, roads and hexsides are drawn. A picture may have its own."""
        corners = [corner for x, y, width, height in self.windows for corner in ((x, y), (x + width, y + height))]
        if scan and self.chart.picture:
            (west, north), (wide, high) = self.chart.picture.fit(self.chart.grid)
            corners += [self.point((west, north)), self.point((west + wide * scan.width, north + high * scan.height))]
            self.scan, self.painted = (scan.url, Box.around(corners[-2:])), self.chart.picture.painted
        self._rooms: dict[str, Box] = {}
        # A hex at the edge of a board may run past it, and is not drawn.
        outlines = [] if self.windows else [corner for shape in self.shapes.values() for corner in shape]
        self._cover(Box.around(outlines + [self.point(label.at) for label in self.chart.labels] + corners))

    def _cover(self, extent: Box) -> None:
        self.extent = extent
        self.type_size = max(extent.width, extent.height, 800) / 85
        """The size of lettering that can be read when the whole map fills a page."""
        self.page = extent.grown(2 * self.type_size)

    def cropped(self, extent: Box) -> "Sheet":
        """A sheet for one part of this map."""
        part = copy(self)
        part._cover(extent)
        return part

    def window_at(self, point: Point) -> Box | None:
        return next((window for window in self.windows if window.holds(point)), None)

    def box(self, corner: Point, size: Point) -> Box:
        return Box(*self.point(corner), *self.point(size))

    def point(self, point: Point) -> Point:
        return point[0] * self.scale, point[1] * self.scale

    def at(self, place: str) -> Point:
        return self.point(self.board.places[place].at)

    def room(self, place: str) -> Box:
        """The space inside a place, around the point where its counters stand."""
        if place not in self._rooms:
            shape, (x, y) = self.shapes[place], self.at(place)
            west, east = _edges_beside(shape, x, y)
            north, south = _edges_beside([(b, a) for a, b in shape], y, x)
            if self.board.places[place].cell and self.board.layout == "hex":
                # Less than its width, so that the stacks in two hexes do not run together.
                half = self.scale * 0.42
                west, east, north, south = x - half, x + half, y - half, y + half
            self._rooms[place] = Box(west, north, east - west, south - north)
        return self._rooms[place]


def _edges_beside(shape: Sequence[Point], x: float, y: float) -> tuple[float, float]:
    """The x of the shape's nearest edge to the left and to the right of a point."""
    crossings = [ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges(shape) if (ay > y) != (by > y)]
    return (
        max((c for c in crossings if c <= x), default=x - COUNTER / 2),
        min((c for c in crossings if c > x), default=x + COUNTER / 2),
    )
