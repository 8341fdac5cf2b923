"""What follows from the map alone, worked out once: who touches whom, what each step costs, and ranges."""

from collections.abc import Iterator
from itertools import pairwise

from hotwash.domain.kit import Map, MoveCosts
from hotwash.domain.rulesets.angola.map.schema import SEA, Theatre
from hotwash.domain.rulesets.angola.tables import Movement


class Ground:
    def __init__(self, theatre: Theatre, board: Map, costs: Movement) -> None:
        self.board, self._costs = board, costs
        self._going = {place: theatre.terrains[board.terrain[place]] for place in board.cells}
        self.land = frozenset(place for place, going in self._going.items() if going.cost)
        self.sea = frozenset(place for place in board.cells if board.terrain[place] == SEA)
        self.coast = tuple(p for p in board.cells if p in self.land and not self.sea.isdisjoint(board.neighbours[p]))
        self.boxes = {box.id: box for box in theatre.boxes.values()}
        self.home: dict[str, str] = {side: box.id for side, box in theatre.boxes.items()}
        self.towns = {town.hex: name for name, town in theatre.towns.items()}
        self.ports = (*(town.hex for town in theatre.towns.values() if town.port), *self.boxes)
        self.airfields = tuple(town.hex for town in theatre.towns.values() if town.airfield)
        self._roads = {frozenset(pair) for road in theatre.roads.values() for pair in pairwise(road.split())}
        waters = [(line.kind, frozenset(pair)) for line in theatre.hexsides.values() for pair in line.pairs()]
        self._rivers = {pair for kind, pair in waters if kind in ("river", "lake")}
        self._inlets = {pair for kind, pair in waters if kind == "sea"}
        self._banks = {place for kind, pair in waters if kind == "river" for place in pair}
        self.adjacent = {
            place: tuple(self._dry_neighbours(place)) if place in self.land else () for place in board.places
        }
        """The land hexes that touch a hex, but not across an all-sea hexside. Nothing touches a box or the sea."""
        self.on_foot = MoveCosts(board.places, self._steps)
        self.amphibious = MoveCosts(board.places, lambda here: (*self._steps(here), *self._wet_steps(here)))
        self._within: dict[tuple[str, int], frozenset[str]] = {}

    def cover(self, place: str) -> int:
        return self._going[place].cover if place in self._going else 0

    def within(self, place: str, radius: int) -> frozenset[str]:
        """The place, and every hex no further from it than this."""
        found = self._within.get((place, radius))
        if found is None:
            near = (there for there, hexes in self.board.distances(place).items() if hexes <= radius)
            found = self._within[place, radius] = frozenset(near)
        return found

    def voyage(self, start: str, end: str) -> float:
        """The hexes between two places, counting those from an off-map port to the map."""
        boxes = [self.boxes.get(start), self.boxes.get(end)]
        a, b = (box.coast if box else place for box, place in zip(boxes, (start, end), strict=True))
        return self.board.span(a, b) + sum(box.sea_hexes for box in boxes if box)

    def marches(self, start: str) -> dict[str, float]:
        """The movement points from a place to everywhere else, with nobody in the way."""
        return self.on_foot.ways_from(start).costs

    def _dry_neighbours(self, here: str) -> Iterator[str]:
        for there in self.board.neighbours[here]:
            if there in self.land and frozenset((here, there)) not in self._inlets:
                yield there

    def _steps(self, here: str) -> Iterator[tuple[str, int]]:
        for there in self._dry_neighbours(here):
            yield there, self._price(here, there, self._costs.river)
        for box in self.boxes.values():
            if here in (box.id, box.road):
                yield box.road if here == box.id else box.id, self._costs.road

    def _price(self, here: str, there: str, river: int) -> int:
        side = frozenset((here, there))
        if side in self._roads:
            return self._costs.road
        return (self._going[there].cost or 0) + (river if side in self._rivers else 0)

    def _wet_steps(self, here: str) -> Iterator[tuple[str, int]]:
        """For amphibious units: no price for crossing, and one point a hex along a river or through the sea."""
        for there in self.board.neighbours[here]:
            if there in self.sea or (there in self.land and here in self._banks and there in self._banks):
                yield there, 1
            elif there in self.land:
                yield there, self._price(here, there, 0)
