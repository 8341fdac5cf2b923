"""The map as the rules use it: what each step costs, the way to anywhere, and who can see what."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise

from hotwash.domain.kit import Map, MoveCosts, Reach, Sight, reach
from hotwash.domain.rulesets.dimmetrus.map.schema import House, MapSchema, Opening
from hotwash.domain.rulesets.dimmetrus.tables import Movement

OFF_BOARD = "off-board"


class Ground:
    def __init__(self, board: Map, schema: MapSchema, houses: Mapping[str, House], costs: Movement) -> None:
        self.board, self.houses, self.costs = board, houses, costs
        self.house_of = {floor: house for house in houses.values() for floor in house.floors}
        self.footprints = {board.ids[cell]: house for house in houses.values() for cell in house.cells()}
        self.outdoors = {s: schema.ground[board.terrain[s]] for s in board.cells if s not in self.footprints}
        corner = len(schema.rows[0]) - 1, len(schema.rows) - 1
        rim = [s for s, (column, row) in board.cells.items() if column in (0, corner[0]) or row in (0, corner[1])]
        self.edge = tuple(square for square in rim if self.is_level(square))
        self.obstacles: dict[tuple[str, str], str] = {}
        """The rule for each step through a door, window or mouse hole, or by the stairs."""
        self.moves = self._move_costs()
        """The cost in inches of each step."""
        self._low = Sight(board, lambda square: square not in self.outdoors or self.outdoors[square].blocks_sight)
        self._high = Sight(board, lambda square: square not in self.outdoors)
        self._viewpoints = {floor: tuple(_viewpoints(house, floor)) for floor, house in self.house_of.items()}
        self.ways_to = lru_cache(maxsize=256)(self._ways_to)
        self.range = lru_cache(maxsize=65_536)(self._range)
        self.zone = lru_cache(maxsize=None)(self._zone)

    def is_level(self, place: str) -> bool:
        """Whether this is a square that a figure can stand on."""
        return place in self.outdoors and not self.outdoors[place].height

    def cost(self, opening: Opening) -> float:
        costs = self.costs
        if opening.kind == "mouse-hole":
            return costs.mouse_hole + 2 * costs.room
        return (costs.door if opening.kind == "door" else costs.window) + costs.room

    def inches(self, start: str, goal: str) -> float:
        """The cost of the way by the streets, if nobody is in it."""
        return self.ways_to(goal, False).costs.get(start, math.inf)

    def apart(self, a: str, b: str) -> float:
        """The distance by ruler."""
        return math.dist(self.board.places[a].at, self.board.places[b].at)

    def within(self, a: str, b: str, inches: float) -> bool:
        """Whether two places are in one building, or both out of doors and this near."""
        if a in self.house_of or b in self.house_of:
            return self.house_of.get(a) is self.house_of.get(b)
        return self.apart(a, b) <= inches

    def _zone(self, place: str) -> tuple[str, ...]:
        """The zone of control of a figure here: his room, or his square and those that touch it."""
        if place in self.house_of:
            return (place,)
        return place, *(near for near in self.board.neighbours[place] if near in self.outdoors)

    def _range(self, a: str, b: str) -> float | None:
        """The length of the shortest sight line between two places, if there is one."""
        if a == b:
            return 0
        if a not in self.house_of and b not in self.house_of:
            return self.board.span(a, b) if self._low.clear(a, b) else None
        if self.house_of.get(a) is self.house_of.get(b):
            return None
        aloft = any(place in self.house_of and place not in self.houses for place in (a, b))
        clear, span = (self._high if aloft else self._low).clear, self.board.span
        lines = [
            span(p, q) for p in self._viewpoints.get(a, (a,)) for q in self._viewpoints.get(b, (b,)) if clear(p, q)
        ]
        return min(lines) + 1 if lines else None

    def _move_costs(self) -> MoveCosts:
        steps = {place: dict(self._steps(place)) if place in self.outdoors else {} for place in self.board.places}

        def join(a: str, b: str, cost: float, rule: str) -> None:
            steps[a][b] = steps[b][a] = cost
            self.obstacles[a, b] = self.obstacles[b, a] = rule

        for house in self.houses.values():
            for lower, upper in pairwise(house.floors):
                join(lower, upper, self.costs.stairs, "stairs")
            for opening in house.openings.values():
                join(house.id, opening.outside, self.cost(opening), opening.kind)
        return MoveCosts(steps, lambda place: steps[place].items())

    def _steps(self, square: str) -> Iterator[tuple[str, float]]:
        cells, ids = self.board.cells, self.board.ids
        column, row = cells[square]
        for near in self.board.neighbours[square]:
            if near not in self.outdoors or (height := self.outdoors[near].height) > self.costs.highest_climb:
                continue
            east, south = cells[near]
            if east == column or south == row:
                yield near, 1 + height * self.costs.climb
            elif not height and self.is_level(ids[east, row]) and self.is_level(ids[column, south]):
                yield near, self.costs.diagonal

    def _ways_to(self, goal: str, by_vehicle: bool) -> Reach:
        """The way to a goal from everywhere. It enters no building but the goal's and those joined to that."""
        block = reach(goal, self._indoors).costs if goal in self.house_of else {}
        entries = self.moves.entries

        def back(place: str) -> Iterable[tuple[str, float]]:
            if by_vehicle and not (place in self.outdoors and self.outdoors[place].vehicles):
                return []
            if place in self.house_of and place not in block:
                return [step for step in entries[place].items() if self.house_of.get(step[0]) is self.house_of[place]]
            return entries[place].items()

        return reach(self.edge if goal == OFF_BOARD else goal, back)

    def _indoors(self, room: str) -> list[tuple[str, float]]:
        return [step for step in self.moves.steps[room].items() if step[0] in self.house_of]


def _viewpoints(house: House, floor: str) -> Iterator[str]:
    """The squares that a floor looks out over. Every floor has the same windows, and a roof looks over the door too."""
    for opening in house.openings.values():
        if opening.kind == "window" or (opening.kind == "door" and (floor == house.id or floor.endswith("-roof"))):
            yield opening.outside
