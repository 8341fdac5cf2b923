"""What each step on a map costs one kind of mover, worked out once."""

import math
from collections.abc import Container, Iterable
from functools import cached_property, lru_cache

from hotwash.domain.maps.paths import Exits, Reach, reach

REMEMBERED = 512
"""Searches over the empty map that are kept, in each direction."""


class MoveCosts:
    """The steps out of each place, with their costs. Keep one in a scenario's cached property."""

    def __init__(self, places: Iterable[str], exits: Exits) -> None:
        self.steps = {place: dict(exits(place)) for place in places}
        self._from = lru_cache(REMEMBERED)(lambda start: reach(start, lambda here: self.steps[here].items()))
        self._to = lru_cache(REMEMBERED)(lambda goal: reach(goal, lambda here: self.entries[here].items()))

    @cached_property
    def entries(self) -> dict[str, dict[str, float]]:
        """The steps into each place, with their costs."""
        entries: dict[str, dict[str, float]] = {place: {} for place in self.steps}
        for here, steps in self.steps.items():
            for there, cost in steps.items():
                entries[there][here] = cost
        return entries

    def ways_from(self, start: str) -> Reach:
        """The cheapest way from a place to everywhere, with nobody in the way. For reading only."""
        return self._from(start)

    def ways_to(self, goal: str) -> Reach:
        """The cheapest way to a place from everywhere, with paths that run from the goal back. For reading only."""
        return self._to(goal)

    def within(
        self,
        start: str,
        budget: float = math.inf,
        *,
        closed: Container[str | None] = (),
        stops: Container[str | None] = (),
        first_step: bool = False,
    ) -> Reach:
        """Where a mover can get to. It enters no `closed` place, and goes no further once it enters one of `stops`.

        With `first_step`, it can always go one place, by spending the whole budget.
        """

        def exits(here: str) -> Iterable[tuple[str, float]]:
            if here != start and here in stops:
                return ()
            steps = self.steps[here].items()
            return [(there, min(cost, budget)) for there, cost in steps] if first_step and here == start else steps

        return reach(start, exits, budget, closed=closed.__contains__ if closed else None)
