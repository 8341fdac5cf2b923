"""A chart made ready for play: its places by id, with neighbours and distances."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from hotwash.domain.maps.borders import border
from hotwash.domain.maps.compass import compass
from hotwash.domain.maps.grids import Cell, Layout, Point
from hotwash.domain.maps.lattice import Lattice
from hotwash.domain.maps.names import PlaceNames
from hotwash.domain.maps.schema import Chart, Hexsides, Line, Road


@dataclass(frozen=True, slots=True)
class Spot:
    """One place on the map, whether the chart listed it or drew it in a grid."""

    id: str
    name: str
    terrain: str
    shape: tuple[Point, ...]
    at: Point
    label: str | None = None
    cell: Cell | None = None


class Map:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.layout: Layout = chart.grid.layout if chart.grid else "square"
        self.lattice = chart.grid.lattice() if chart.grid else Lattice()
        self.compass = compass(chart.grid)
        self.places = {spot.id: spot for spot in _spots(chart)}
        self.ids: dict[Cell, str] = {spot.cell: spot.id for spot in self.places.values() if spot.cell}
        self.cells: dict[str, Cell] = {place: cell for cell, place in self.ids.items()}
        self.terrain = {spot.id: spot.terrain for spot in self.places.values()}
        self.neighbours = self._links()
        self._distances: dict[str, dict[str, int]] = {}

    def name(self, place: str | None) -> str:
        if place is None:
            return "off the map"
        return self.places[place].name if place in self.places else place

    def find(self, word: str) -> str | None:
        """The id for an id, printed number or name as typed, or None. A name that places share is refused."""
        return word if word in self.places else self._names.find(word)

    def matches(self, word: str) -> tuple[str, ...]:
        """Every place that a typed word could mean."""
        return self._names.matches(word)

    def require(self, key: str, word: str) -> str:
        """The id of the place that a scenario names at this key. Anything but one place raises `BadKey`."""
        # Dictionaries find the very string that they hold fastest.
        return self.places[word].id if word in self.places else self._names.require(key, word)

    def roads(self, a: str, b: str) -> tuple[str, ...]:
        """The terrains of the roads that lead from a place to its neighbour."""
        return self._roads.get((a, b), ())

    def hexsides(self, a: str, b: str) -> tuple[str, ...]:
        """The terrains of the rivers and walls that a step from a place to its neighbour crosses."""
        return self._hexsides.get((a, b), ())

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """Every line to draw, lowest first, so that a road bridges a river."""
        lines = list(self.chart.lines)
        for sides in self.chart.hexsides:
            for pair in sides.between:
                a, b = (self.places[place] for place in self._ids(pair))
                lines += [self._line(sides, ends) for ends in border(a.shape, b.shape, a.at, b.at)]
        for road in self.chart.roads:
            lines.append(self._line(road, tuple(self.places[place].at for place in self._ids(road.through))))
        return tuple(lines)

    def distances(self, start: str) -> dict[str, int]:
        """The fewest steps from a place to each place that it connects with, nearest first."""
        found = self._distances.get(start)
        if found is None:
            found = {start: 0}
            frontier = deque([start])
            while frontier:
                here = frontier.popleft()
                for there in self.neighbours[here]:
                    if there not in found:
                        found[there] = found[here] + 1
                        frontier.append(there)
            # Stored only when whole, since every thread that plays this scenario shares it.
            self._distances[start] = found
        return found

    def span(self, a: str, b: str) -> float:
        """The range between two cells of the grid."""
        return self.lattice.span(self.cells[a], self.cells[b])

    def between(self, a: str, b: str) -> list[str]:
        """The cells on the straight line between two cells of the grid, in order from the first."""
        line = self.lattice.between(self.cells[a], self.cells[b])
        return [self.ids[cell] for cell in line if cell in self.ids]

    @cached_property
    def _names(self) -> PlaceNames:
        return self.chart.place_names()

    @cached_property
    def _roads(self) -> dict[tuple[str, str], tuple[str, ...]]:
        return _both_ways(
            (a, b, road.terrain) for road in self.chart.roads for a, b in pairwise(self._ids(road.through))
        )

    @cached_property
    def _hexsides(self) -> dict[tuple[str, str], tuple[str, ...]]:
        listed = [(a, b, sides.terrain) for sides in self.chart.hexsides for a, b in map(self._ids, sides.between)]
        if self.layout != "square" or not listed:
            return _both_ways(listed)
        # A diagonal step crosses a river if both ways round the corner do.
        straight, diagonal = _both_ways(listed), []
        for ((x, y), a), south in product(self.ids.items(), (-1, 1)):
            if b := self.ids.get((x + 1, y + south)):
                ways = [self.ids[corner] for corner in ((x + 1, y), (x, y + south)) if corner in self.ids]
                crossed = [straight.get((a, way), ()) + straight.get((way, b), ()) for way in ways]
                diagonal += [(a, b, kind) for way in crossed[:1] for kind in way if kind in crossed[-1]]
        return _both_ways(listed + diagonal)

    def _ids(self, words: Sequence[str]) -> list[str]:
        return [self.require("map", word) for word in words]

    def _line(self, drawn: Road | Hexsides, points: tuple[Point, ...]) -> Line:
        return Line(
            terrain=drawn.terrain, points=points, width=drawn.width or self.chart.counter / 7, style=drawn.style
        )

    def _links(self) -> dict[str, tuple[str, ...]]:
        links: dict[str, dict[str, None]] = {place: {} for place in self.places}
        for cell, place in self.ids.items():
            links[place] = {self.ids[near]: None for near in self.lattice.around(cell) if near in self.ids}
        for listed in self.chart.places:
            for other in self._ids(listed.neighbours):
                links[listed.id][other] = links[other][listed.id] = None
        return {place: tuple(others) for place, others in links.items()}


def _both_ways(steps: Iterable[tuple[str, str, str]]) -> dict[tuple[str, str], tuple[str, ...]]:
    terrains: dict[tuple[str, str], tuple[str, ...]] = {}
    for a, b, terrain in steps:
        if terrain not in (known := terrains.get((a, b), ())):
            terrains[a, b] = terrains[b, a] = (*known, terrain)
    return terrains


def _spots(chart: Chart) -> Iterable[Spot]:
    if grid := chart.grid:
        lattice, references = grid.lattice(), grid.references()
        for place, (cell, terrain, name) in grid.survey().items():
            called = name or (references.printed(cell) if grid.numbering else place)
            yield Spot(place, called, terrain, lattice.outline(cell), lattice.centre(cell), name, cell)
    for listed in chart.places:
        at = listed.at or _middle(listed.shape)
        yield Spot(listed.id, listed.name or listed.id, listed.terrain, listed.shape, at, listed.label)


def _middle(shape: tuple[Point, ...]) -> Point:
    return sum(x for x, _ in shape) / len(shape), sum(y for _, y in shape) / len(shape)
