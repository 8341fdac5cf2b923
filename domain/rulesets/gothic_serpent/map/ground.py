"""The city as the rules use it: what adjoins what, and what can be seen from where."""

import math
from collections.abc import Collection

from hotwash.domain.kit import Map, reach
from hotwash.domain.rulesets.gothic_serpent.map.schema import Plan

EDGES = ("north", "east", "south", "west")


class City:
    def __init__(self, plan: Plan, board: Map) -> None:
        self.board = board
        self.exit = plan.exit
        self.doors = {"front": plan.front, "back": plan.back}
        self.streets = {street.id: street for street in plan.streets}
        self.rooms = tuple(room.id for room in plan.rooms.values())
        self.streets_by = {place: self._among(place, streets=True) for place in board.places}
        """The next streets from a street, or those that a building fronts."""
        self.buildings_by = {place: self._among(place, streets=False) for place in board.places}
        """The buildings and rooms that front a street, or that adjoin a building or room. Nearest first."""
        self.block_streets = {lot.id: tuple(plan.around(lot.block).values()) for lot in plan.lots}
        self.block_buildings = self._blocks(plan)
        """The buildings of a building's block, or of the blocks beside a street. The house counts by its doors."""
        self.frontage = {
            place: frozenset((place, *(self.buildings_by if place in self.streets else self.streets_by)[place]))
            for place in board.places
        }
        """A street with the buildings that front it, or a building with the streets that it fronts."""
        self.sight = {place: near.union(self._straight(place)) for place, near in self.frontage.items()}
        far_x, far_y = len(plan.north_south) + 1, len(plan.east_west) + 1
        self.edges = {
            "north": tuple(street.id for street in plan.streets if street.start[1] == 0),
            "east": tuple(street.id for street in plan.streets if street.end[0] == far_x),
            "south": tuple(street.id for street in plan.streets if street.end[1] == far_y),
            "west": tuple(street.id for street in plan.streets if street.start[0] == 0),
        }
        self._closest: dict[tuple[tuple[str, ...], str], tuple[int, list[str]]] = {}

    def steps(self, start: str, end: str) -> int:
        return self.board.distances(start)[end]

    def closest(self, places: tuple[str, ...], goals: Collection[str]) -> list[str]:
        """Those of these places that are the fewest steps from any of the goals."""
        found = [self._closest_to(places, goal) for goal in goals]
        least = min([gap for gap, _ in found])
        best = {place for gap, near in found if gap == least for place in near}
        return [place for place in places if place in best]

    def _closest_to(self, places: tuple[str, ...], goal: str) -> tuple[int, list[str]]:
        if (known := self._closest.get((places, goal))) is None:
            steps = self.board.distances(goal)
            least = min(steps[place] for place in places)
            known = self._closest[places, goal] = least, [place for place in places if steps[place] == least]
        return known

    def streets_out(self, streets: int) -> list[str]:
        """The streets that are just so many streets from those round the target house's block."""
        ring = self.block_streets[self.doors["front"].room]
        found = reach(ring, lambda street: [(there, 1) for there in self.streets_by[street]], streets)
        return [street for street, cost in found.costs.items() if cost == streets]

    def _among(self, place: str, *, streets: bool) -> tuple[str, ...]:
        spots = self.board.places
        found = sorted(other for other in self.board.neighbours[place] if (other in self.streets) == streets)
        if not streets:
            found.sort(key=lambda other: round(math.dist(spots[place].at, spots[other].at), 3))
        return tuple(found)

    def _straight(self, place: str) -> list[str]:
        if (here := self.streets.get(place)) is None:
            return []
        return [s.id for s in self.streets.values() if s.road is here.road and s.stretch == here.stretch]

    def _blocks(self, plan: Plan) -> dict[str, tuple[str, ...]]:
        doors = [door.room for door in self.doors.values()]
        blocks: dict[str, tuple[str, ...]] = dict.fromkeys(self.board.places, ())
        for block in plan.drawn:
            lots = tuple(lot.id for lot in plan.lots if lot.block == block and (not lot.is_room or lot.id in doors))
            for lot in lots:
                blocks[lot] = tuple(other for other in lots if other != lot and not (lot in doors and other in doors))
            for street in plan.around(block).values():
                blocks[street] += lots
        return blocks
