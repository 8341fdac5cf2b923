"""The map under the file's terrain chart: what each step costs, how far apart places are, and what can be seen."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache, partial
from itertools import pairwise

from hotwash.domain.kit import Map, MoveCosts, Sight
from hotwash.domain.rulesets.homebrew.forces import Stat
from hotwash.domain.rulesets.homebrew.language.formulas import LARGEST
from hotwash.domain.rulesets.homebrew.schema import OTHER, TerrainEffects

_PLAIN = TerrainEffects()


class Ground:
    def __init__(self, board: Map, chart: Mapping[str, TerrainEffects]) -> None:
        self._board, self._chart = board, chart
        self.distance = lru_cache(maxsize=2**16)(self._distance)
        self.place_called = lru_cache(maxsize=None)(partial(board.require, "place"))
        self._costs: dict[str, MoveCosts] = {}
        self._named_kinds = {kind for row in chart.values() if isinstance(row.cost, dict) for kind in row.cost}

    def stat(self, terrain: str, name: str) -> Stat | None:
        value = self._chart.get(terrain, _PLAIN).stats.get(name)
        return self._chart.get(OTHER, _PLAIN).stats.get(name) if value is None else value

    def costs(self, kind: str) -> MoveCosts:
        kind = kind if kind in self._named_kinds else OTHER
        if kind not in self._costs:
            self._costs[kind] = MoveCosts(self._board.places, lambda here: self._exits(here, kind))
        return self._costs[kind]

    @cached_property
    def stops(self) -> frozenset[str]:
        return frozenset(place for place, terrain in self._board.terrain.items() if self._row(terrain).stop)

    @cached_property
    def stopping_steps(self) -> dict[str, set[str]]:
        """From each place, the steps across a hexside that ends a move. A road bridges it."""
        steps: dict[str, set[str]] = {}
        for here, there in self._steps_across({name for name, row in self._chart.items() if row.stop}):
            if not self._board.roads(here, there):
                steps.setdefault(here, set()).add(there)
        return steps

    def _distance(self, a: str, b: str) -> int:
        """In hexes, squares or areas."""
        board = self._board
        if not board.chart.grid or board.chart.places:
            return board.distances(a).get(b, LARGEST)
        if board.layout == "square":
            return max(abs(ours - theirs) for ours, theirs in zip(board.cells[a], board.cells[b], strict=True))
        return round(board.span(a, b))

    def sees(self, a: str, b: str) -> bool:
        """Between areas, sight passes along any shortest way that nothing blocks."""
        screens = self._screens
        if a in self._board.cells and b in self._board.cells:
            return self._sight.clear(a, b) and (
                not screens or screens.isdisjoint(pairwise([a, *self._board.between(a, b), b]))
            )
        to_go, front = self._board.distances(b), [a]
        for left in range(to_go.get(a, 0) - 1, -1, -1):
            steps = {(here, there) for here in front for there in self._board.neighbours[here] if to_go[there] == left}
            front = [
                place for place in {there for _, there in steps - screens} if place == b or not self._blocks(place)
            ]
        return a in to_go and bool(front)

    @cached_property
    def _sight(self) -> Sight:
        return Sight(self._board, self._blocks)

    @cached_property
    def _screens(self) -> frozenset[tuple[str, str]]:
        return frozenset(self._steps_across({name for name, row in self._chart.items() if row.blocks_sight}))

    def _steps_across(self, terrains: set[str]) -> Iterator[tuple[str, str]]:
        board = self._board
        if any(sides.terrain in terrains for sides in board.chart.hexsides):
            for here, near in board.neighbours.items():
                yield from ((here, there) for there in near if terrains.intersection(board.hexsides(here, there)))

    def _blocks(self, place: str) -> bool:
        return self._row(self._board.terrain[place]).blocks_sight

    def _row(self, terrain: str) -> TerrainEffects:
        return self._chart.get(terrain) or self._chart.get(OTHER, _PLAIN)

    def _exits(self, here: str, kind: str) -> Iterator[tuple[str, float]]:
        """A road's cost takes the place of the terrain's, and of any hexside's that it crosses."""
        board = self._board
        usual = self._cost(OTHER, kind, 1)
        for there in board.neighbours[here]:
            across = self._cost(board.terrain[there], kind, usual)
            across += sum(self._cost(side, kind, 0) for side in board.hexsides(here, there))
            cost = min([across, *(self._cost(road, kind, usual) for road in board.roads(here, there))])
            if cost < LARGEST:
                yield there, cost

    def _cost(self, terrain: str, kind: str, default: float) -> float:
        written = self._chart.get(terrain, _PLAIN).cost
        cost = written.get(kind, written.get(OTHER)) if isinstance(written, dict) else written
        return default if cost is None else LARGEST if cost == "no" else cost
