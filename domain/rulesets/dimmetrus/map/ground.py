"""The hamlet made ready for play: what each step costs, the way to anywhere, and who can see what."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise

from hotwash.domain.kit import Map, Reach, Sight, reach
from hotwash.domain.rulesets.dimmetrus.map.schema import House, Opening, Sketch
from hotwash.domain.rulesets.dimmetrus.tables import Movement

OFF_BOARD = "off-board"


class Hamlet:
    def __init__(self, board: Map, sketch: Sketch, houses: Mapping[str, House], prices: Movement) -> None:
        self.board, self.houses, self.prices = board, houses, prices
        self.house_of = {floor: house for house in houses.values() for floor in house.floors}
        self.footprints = {board.ids[cell]: house for house in houses.values() for cell in house.cells()}
        self.ground = {s: sketch.ground[board.terrain[s]] for s in board.cells if s not in self.footprints}
        corner = len(sketch.rows[0]) - 1, len(sketch.rows) - 1
        rim = [s for s, (column, row) in board.cells.items() if column in (0, corner[0]) or row in (0, corner[1])]
        self.edge = tuple(square for square in rim if self.is_level(square))
        self.exits: dict[str, dict[str, float]] = {place: {} for place in board.places}
        """The price in inches of each step from each place."""
        self.obstacles: dict[tuple[str, str], str] = {}
        """The rule for each step through a door, window or mouse hole, or by the stairs."""
        self._link()
        self._entries: dict[str, list[tuple[str, float]]] = {place: [] for place in board.places}
        for here, exits in self.exits.items():
            for there, price in exits.items():
                self._entries[there].append((here, price))
        self._low = Sight(board, lambda square: square not in self.ground or self.ground[square].blocks_sight)
        self._high = Sight(board, lambda square: square not in self.ground)
        self._posts = {floor: tuple(_posts(house, floor)) for floor, house in self.house_of.items()}
        self.ways_to = lru_cache(maxsize=256)(self._ways_to)

    def is_level(self, place: str) -> bool:
        """Whether this is a square that a figure can stand on."""
        return place in self.ground and not self.ground[place].height

    def price(self, opening: Opening) -> float:
        prices = self.prices
        if opening.kind == "mouse-hole":
            return prices.mouse_hole + 2 * prices.room
        return (prices.door if opening.kind == "door" else prices.window) + prices.room

    def inches(self, start: str, goal: str) -> float:
        """The price of the way by the streets, if nobody is in it."""
        return self.ways_to(goal, False).costs.get(start, math.inf)

    def apart(self, a: str, b: str) -> float:
        """The distance by ruler."""
        return math.dist(self.board.places[a].at, self.board.places[b].at)

    def within(self, a: str, b: str, inches: float) -> bool:
        """Whether two places are in one building, or both out of doors and this near."""
        if a in self.house_of or b in self.house_of:
            return self.house_of.get(a) is self.house_of.get(b)
        return self.apart(a, b) <= inches

    def zone(self, place: str) -> tuple[str, ...]:
        """The zone of control of a figure here: his room, or his square and those that touch it."""
        if place in self.house_of:
            return (place,)
        return place, *(near for near in self.board.neighbours[place] if near in self.ground)

    def range(self, a: str, b: str) -> float | None:
        """The length of the shortest sight line between two places, if there is one."""
        if a == b:
            return 0
        if a not in self.house_of and b not in self.house_of:
            return self.board.span(a, b) if self._low.clear(a, b) else None
        if self.house_of.get(a) is self.house_of.get(b):
            return None
        aloft = any(place in self.house_of and place not in self.houses for place in (a, b))
        clear, span = (self._high if aloft else self._low).clear, self.board.span
        lines = [span(p, q) for p in self._posts.get(a, (a,)) for q in self._posts.get(b, (b,)) if clear(p, q)]
        return min(lines) + 1 if lines else None

    def _link(self) -> None:
        for square in self.ground:
            self.exits[square] = dict(self._steps(square))
        for house in self.houses.values():
            for lower, upper in pairwise(house.floors):
                self._join(lower, upper, self.prices.stairs, "stairs")
            for opening in house.openings.values():
                self._join(house.id, opening.outside, self.price(opening), opening.kind)

    def _join(self, a: str, b: str, price: float, rule: str) -> None:
        self.exits[a][b] = self.exits[b][a] = price
        self.obstacles[a, b] = self.obstacles[b, a] = rule

    def _steps(self, square: str) -> Iterator[tuple[str, float]]:
        cells, ids = self.board.cells, self.board.ids
        column, row = cells[square]
        for near in self.board.neighbours[square]:
            if near not in self.ground or (height := self.ground[near].height) > self.prices.highest_climb:
                continue
            east, south = cells[near]
            if east == column or south == row:
                yield near, 1 + height * self.prices.climb
            elif not height and self.is_level(ids[east, row]) and self.is_level(ids[column, south]):
                yield near, self.prices.diagonal

    def _ways_to(self, goal: str, by_vehicle: bool) -> Reach:
        """The way to a goal from everywhere. It enters no building but the goal's and those joined to that."""
        block = reach(goal, self._indoors).costs if goal in self.house_of else {}

        def back(place: str) -> list[tuple[str, float]]:
            if by_vehicle and not (place in self.ground and self.ground[place].vehicles):
                return []
            if place in self.house_of and place not in block:
                return [step for step in self._entries[place] if self.house_of.get(step[0]) is self.house_of[place]]
            return self._entries[place]

        return reach(self.edge if goal == OFF_BOARD else goal, back)

    def _indoors(self, room: str) -> list[tuple[str, float]]:
        return [step for step in self.exits[room].items() if step[0] in self.house_of]


def _posts(house: House, floor: str) -> Iterator[str]:
    """The squares that a floor looks out over. Every floor has the same windows, and a roof looks over the door too."""
    for opening in house.openings.values():
        if opening.kind == "window" or (opening.kind == "door" and (floor == house.id or floor.endswith("-roof"))):
            yield opening.outside
