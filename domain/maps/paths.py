"""Cheapest paths, at whatever price a rule set puts on each step."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import TypeAlias

Exits: TypeAlias = Callable[[str], Iterable[tuple[str, float]]]
"""The steps that can be taken from a place, each with its cost. A place that stops movement has none."""


@dataclass(frozen=True, slots=True)
class Reach:
    """Everywhere that a mover can get to, and how."""

    costs: dict[str, float]
    came_from: dict[str, str]

    def path(self, goal: str) -> tuple[str, ...]:
        """The places entered on the way, ending with the goal."""
        steps = []
        while goal in self.came_from:
            steps.append(goal)
            goal = self.came_from[goal]
        return tuple(reversed(steps))


def reach(
    starts: str | Iterable[str],
    exits: Exits,
    budget: float = math.inf,
    *,
    closed: Callable[[str], object] | None = None,
) -> Reach:
    """Dijkstra's search from one place or several. Costs come cheapest first, and ties fall by id.

    It enters no place that is `closed`. That is asked last, so it may be slow.
    """
    best: dict[str, float] = dict.fromkeys([starts] if isinstance(starts, str) else starts, 0)
    frontier = sorted((cost, place) for place, cost in best.items())
    costs: dict[str, float] = {}
    came_from: dict[str, str] = {}
    while frontier:
        spent, here = heappop(frontier)
        if here in costs:
            continue
        costs[here] = spent
        for there, price in exits(here):
            if there in costs or (total := spent + price) > budget:
                continue
            if total < best.get(there, math.inf) and not (closed and closed(there)):
                best[there], came_from[there] = total, here
                heappush(frontier, (total, there))
    return Reach(costs, came_from)
