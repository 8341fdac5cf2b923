"""A map's geometry in drawing units, in which a counter is 100 wide."""

from collections.abc import Sequence
from typing import NamedTuple

from hotwash.adapters.drawing.images import Image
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


class Sheet:
    """A map scaled to drawing units, with its extent, margins and text size."""

    def __init__(self, board: Map, scan: Image | None = None, faces: dict[str, Image] | None = None) -> None:
        self.board = board
        self.faces = faces or {}
        """The pictures for counters, by the names that the scenario gives them."""
        self.chart = board.chart
        self.scale = COUNTER / self.chart.counter
        self.shapes = {name: [self.point(p) for p in spot.shape] for name, spot in board.places.items()}
        self.scan: tuple[str, Box] | None = None
        """The URL of the map's picture, and where it lies."""
        self.painted = True
        """Whether terrain, roads and hexsides are drawn. A picture may have its own."""
        corners = []
        if scan and self.chart.picture:
            (west, north), (wide, high) = self.chart.picture.fit(self.chart.grid)
            corners = [self.point((west, north)), self.point((west + wide * scan.width, north + high * scan.height))]
            self.scan, self.painted = (scan.url, Box.around(corners)), self.chart.picture.painted
        self.extent = Box.around(
            [corner for shape in self.shapes.values() for corner in shape]
            + [self.point(label.at) for label in self.chart.labels]
            + corners
        )
        self.type_size = max(self.extent.width, self.extent.height, 800) / 85
        """The size of lettering that can be read when the whole map fills a page."""
        self.page = self.extent.grown(2 * self.type_size)
        self._rooms: dict[str, Box] = {}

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
