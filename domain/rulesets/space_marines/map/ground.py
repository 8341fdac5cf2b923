"""What the ground does to movement, sight and fire. It never changes in play, so each answer is worked out once."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from hotwash.domain.kit import Map, MoveCosts, Reach, Sight
from hotwash.domain.rulesets.space_marines.map.schema import TALL, WALKABLE, Tower
from hotwash.domain.rulesets.space_marines.tables import Covers

OFF_BOARD = ""
"""Where a path starts for a figure that has yet to enter."""

Mover: TypeAlias = Literal["marine", "carrier", "other"]
"""The kinds of figure that pay different costs to move."""


class FireLane(NamedTuple):
    """What lies between a firer and its target."""

    range: int
    cover: Literal["rubble", "wall"] | None
    """The best cover on the line, the target's own space included."""
    covered_spaces: int
    cover_at: str | None
    """The space nearest the target that gives that cover."""


class Ground:
    def __init__(
        self, board: Map, step: float, covers: Covers, carry: float, towers: Mapping[str, Tower], entry: Sequence[str]
    ) -> None:
        self.board = board
        self.sees = Sight(board, lambda space: board.terrain[space] in TALL).clear
        self.walkable = frozenset(space for space, terrain in board.terrain.items() if terrain in WALKABLE)
        self.doorway_of = {tower.parapet: tower.doorway for tower in towers.values()}
        self._step, self._covers, self._carry, self._entry = step, covers, carry, entry
        self._moves: dict[Mover, MoveCosts] = {}
        self._sight_ends: dict[tuple[str, int | None], tuple[str, ...]] = {}
        self._lanes: dict[tuple[str, str], FireLane | None] = {}
        # One move makes the same search three times: for the bot to choose it, for the rules, and for the bot to steer.
        self.routes = lru_cache(maxsize=256)(self._routes)

    def cost(self, space: str, mover: Mover) -> float:
        """The Points that it takes to enter a space."""
        cover = {"rubble": self._covers.rubble, "wall": self._covers.wall}.get(self.board.terrain[space])
        extra = 0 if cover is None else cover.other_move if mover == "other" else cover.marine_move
        return self._step + extra + (self._carry if mover == "carrier" else 0)

    def moves(self, mover: Mover) -> MoveCosts:
        """The steps out of each space, with their costs. A tower is left by its doorway."""
        if mover not in self._moves:
            exits: dict[str, Sequence[str]] = {**self.board.neighbours, OFF_BOARD: self._entry}
            exits |= {parapet: [doorway] for parapet, doorway in self.doorway_of.items()}
            costs = {space: self.cost(space, mover) for space in self.walkable}
            self._moves[mover] = MoveCosts(exits, lambda here: [(to, costs[to]) for to in exits[here] if to in costs])
        return self._moves[mover]

    def _routes(
        self, mover: Mover, start: str, budget: float, closed: frozenset[str | None], stops: tuple[str | None, ...]
    ) -> Reach:
        return self.moves(mover).within(start, budget, closed=closed, stops=stops)

    def costs_to(self, goal: str, mover: Mover = "other") -> dict[str, float]:
        """The Points that it takes to get to a goal from each space that leads there, were no figure in the way."""
        return self.moves(mover).ways_to(goal).costs

    def lane(self, firer: str, target: str) -> FireLane | None:
        """The line of fire from one space to another, or None if something tall is in the way."""
        if (firer, target) not in self._lanes:
            self._lanes[firer, target] = self.lane_through(firer, target) if self.sees(firer, target) else None
        return self._lanes[firer, target]

    def lane_through(self, firer: str, target: str) -> FireLane:
        """The line of fire, whatever tall things are in the way."""
        crossed, terrain = (*self.board.between(firer, target), target), self.board.terrain
        walls = [space for space in crossed if terrain[space] in ("wall", "tower")]
        rubble = [space for space in crossed if terrain[space] == "rubble"]
        if not walls and not rubble:
            return FireLane(self.range(firer, target), None, 0, None)
        return FireLane(
            self.range(firer, target), "wall" if walls else "rubble", len(walls + rubble), (walls or rubble)[-1]
        )

    def range(self, a: str, b: str) -> int:
        return int(self.board.span(a, b))

    def sight_ends(self, watcher: str, within: int | None) -> tuple[str, ...]:
        """The spaces in sight that have a hidden one just beyond them, from which a Bug could step into view."""
        if (watcher, within) not in self._sight_ends:
            self._sight_ends[watcher, within] = tuple(self._find_sight_ends(watcher, within))
        return self._sight_ends[watcher, within]

    def _find_sight_ends(self, watcher: str, within: int | None) -> Iterator[str]:
        ranges = self.board.distances(watcher)
        for space, distance in ranges.items():
            if distance > (within or distance):
                return
            if distance and space in self.walkable and self.sees(watcher, space):
                beyond = (near for near in self.board.neighbours[space] if ranges[near] > distance)
                if any(near in self.walkable and not self.sees(watcher, near) for near in beyond):
                    yield space
