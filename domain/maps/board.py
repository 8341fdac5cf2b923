"""A chart made ready for play: its places by id, with neighbours and distances."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from hotwash.domain.maps import grids
from hotwash.domain.maps.grids import Cell, Layout, Point
from hotwash.domain.maps.schema import Chart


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
        return grids.span(self.layout, self.cells[a], self.cells[b])

    def between(self, a: str, b: str) -> list[str]:
        """The cells on the straight line between two cells of the grid, in order from the first."""
        line = grids.between(self.layout, self.cells[a], self.cells[b])
        return [self.ids[cell] for cell in line if cell in self.ids]

    def _links(self) -> dict[str, tuple[str, ...]]:
        links: dict[str, dict[str, None]] = {place: {} for place in self.places}
        for cell, place in self.ids.items():
            links[place] = {self.ids[near]: None for near in grids.around(self.layout, cell) if near in self.ids}
        for listed in self.chart.places:
            for other in listed.neighbours:
                links[listed.id][other] = links[other][listed.id] = None
        return {place: tuple(others) for place, others in links.items()}


def _spots(chart: Chart) -> Iterable[Spot]:
    if grid := chart.grid:
        for cell, character in grid.cells():
            place = grids.cell_id(cell)
            name = grid.names.get(place)
            shape, middle = grids.outline(grid.layout, cell), grids.centre(grid.layout, cell)
            yield Spot(place, name or place, grid.legend[character], shape, middle, name, cell)
    for listed in chart.places:
        at = listed.at or _middle(listed.shape)
        yield Spot(listed.id, listed.name or listed.id, listed.terrain, listed.shape, at, listed.label)


def _middle(shape: tuple[Point, ...]) -> Point:
    return sum(x for x, _ in shape) / len(shape), sum(y for _, y in shape) / len(shape)
