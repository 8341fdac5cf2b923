"""Where one figure can go with the inches that he has, as far as his side knows."""

import math
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from hotwash.domain.kit import Objection, Reach, State, Unit, reach
from hotwash.domain.rulesets.dimmetrus.map.ground import OFF_BOARD
from hotwash.domain.rulesets.dimmetrus.scenario import Dimmetrus
from hotwash.domain.rulesets.dimmetrus.units import COALITION, is_civilian, is_cleared, is_hidden, is_vehicle, searched

_BARS = {
    "zone-of-control": "{place} is in an enemy's zone of control, which is passed only by winning a melee.",
    "vehicles": "{place} is in the hamlet, where vehicles cannot go.",
    "hidden-movement": "{place} is in the coalition's sight, and hidden figures must keep out of it.",
    "plan": "Only an assault can enter {place}.",
    "clearing": "{place} has been cleared, and the insurgents cannot move back in.",
}

ANY_DISTANCE = 1_000_000
"""The inches of a figure whom the umpire has allowed to get somewhere. Infinity is the cost of having no way at all."""


class Route(NamedTuple):
    path: tuple[str, ...]
    inches: float


class Mover:
    """A figure with some inches to spend, and the routes that are open to him.

    `past` is an enemy whose zone does not count. `shut` are places that he may not step to from where he stands.
    """

    def __init__(
        self,
        state: State,
        scenario: Dimmetrus,
        figure: Unit,
        inches: float,
        *,
        past: Unit | None = None,
        shut: Collection[str] = (),
    ) -> None:
        self.state, self.ground, self.figure, self.inches = state, scenario.ground, figure, inches
        self.start, self._shut = figure.at, shut
        hidden = is_hidden(figure)
        known = [u for u in state.units.values() if u.place and (hidden or u.seen_by is None)]
        self._taken = {unit.place for unit in known if unit is not figure}
        self._enemies = {u.at for u in known if u.side != figure.side and u is not past and not is_civilian(u)}
        self._zones = set[str]().union(*map(self.ground.zone, self._enemies))
        self._bars: dict[str, str | None] = {}

    def bar(self, place: str) -> str | None:
        """The rule that keeps him out of a place, if any does."""
        if place not in self._bars:
            self._bars[place] = self._bar(place)
        return self._bars[place]

    def is_free(self, place: str) -> bool:
        """Whether he could stop there. A square holds one figure, and a room any number."""
        return place in self.ground.house_of or (self.ground.is_level(place) and place not in self._taken)

    def is_far_from(self, place: str) -> bool:
        """Whether a ruler shows that he cannot get next to a place, which saves searching for a path."""
        houses = [house for end in (self.start, place) if (house := self.ground.house_of.get(end))]
        slack = self.ground.costs.diagonal + sum(math.dist(house.first, house.last) for house in houses)
        return self.ground.apart(self.start, place) > self.inches + slack

    @cached_property
    def reach(self) -> Reach:
        def exits(here: str) -> Iterable[tuple[str, float]]:
            steps = self.ground.moves.steps[here].items()
            return [step for step in steps if step[0] not in self._shut] if here == self.start else steps

        return reach(self.start, exits, self.inches, closed=self.bar)

    def to(self, goal: str) -> Route | None:
        """The cheapest way to a place, if he can get there."""
        return Route(self.reach.path(goal), self.reach.costs[goal]) if goal in self.reach.costs else None

    def by_street(self, goal: str) -> Route | None:
        """The same, with no short cut through other buildings unless the street is barred. It is far quicker."""
        if (inches := self.ground.inches(self.start, goal)) > self.inches or (goal != self.start and self.bar(goal)):
            return None
        path = self._street(goal)
        return self.to(goal) if any(map(self.bar, path)) else Route(path, inches)

    def toward(self, goal: str) -> tuple[str, ...]:
        """The places that he enters in getting as near to a goal as he can."""
        path = self._street(goal)
        if not any(map(self.bar, path)):
            return self.stop_short(path)
        left = self.ground.ways_to(goal, is_vehicle(self.figure)).costs
        stops = [place for place in self.reach.costs if place == self.start or self.is_free(place)]
        return self.reach.path(min(stops, key=lambda place: left.get(place, math.inf)))

    def stop_short(self, path: tuple[str, ...]) -> tuple[str, ...]:
        """A path, cut back to where there is room to stand."""
        while path and not self.is_free(path[-1]):
            path = path[:-1]
        return path

    def can_end_at(self, goal: str) -> bool:
        """Whether he may be ordered to a place. A page asks this of every square, so it must not work out why not."""
        return goal in self.reach.costs and (goal in self.ground.house_of or self.ground.is_level(goal))

    def objection(self, goal: str) -> Objection | None:
        """Why he cannot end his move in a place."""
        ground, name = self.ground, self.ground.board.name(goal)
        if house := ground.footprints.get(goal):
            floors = ", ".join(map(ground.board.name, house.floors))
            return Objection("paths", f"{name} is part of the {house.name}. Name a floor: {floors}.")
        if goal in ground.outdoors and (height := ground.outdoors[goal].height):
            if height > ground.costs.highest_climb:
                return Objection("climb-limit", f'{name} is a wall {height:g}" high, which is too high to climb.')
            return Objection("paths", f"{name} is a wall. Name a square on one side of it.")
        if goal in self.reach.costs:
            return None
        inches = ground.inches(self.start, goal)
        for place in (goal, *(self._street(goal) if inches <= self.inches else ())):
            if rule := self.bar(place):
                return Objection(rule, _BARS[rule].format(place=ground.board.name(place)))
        cost = "cannot be reached" if inches == math.inf or inches <= self.inches else f'is {inches:g}" away'
        return Objection("move", f'{name} {cost}, and {self.figure.name} has {self.inches:g}".')

    def reaches_edge(self, path: tuple[str, ...]) -> bool:
        return self.ground.inches(path[-1] if path else self.start, OFF_BOARD) == 0

    def _street(self, goal: str) -> tuple[str, ...]:
        ways = self.ground.ways_to(goal, is_vehicle(self.figure))
        path, here, spent = [], self.start, 0.0
        while (there := ways.came_from.get(here)) and (
            spent := spent + self.ground.moves.steps[here][there]
        ) <= self.inches:
            path.append(here := there)
        return tuple(path)

    def _bar(self, place: str) -> str | None:
        ground, figure = self.ground, self.figure
        if is_vehicle(figure) and not (place in ground.outdoors and ground.outdoors[place].vehicles):
            return "vehicles"
        if place in self._zones:
            return "zone-of-control"
        house = ground.house_of.get(place)
        if house is None:
            watched = is_hidden(figure) and any(ground.range(enemy, place) is not None for enemy in self._enemies)
            return "hidden-movement" if watched else None
        if figure.side == COALITION:
            return None if is_cleared(self.state, house) or place in searched(self.state, house) else "plan"
        if self.start in house.floors:
            return None
        if not self._enemies.isdisjoint(house.floors):
            return "plan"
        return "clearing" if is_cleared(self.state, house) else None
