"""Movement: allowances, terrain, zones of control and stacking."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from hotwash.domain.kit import Objection, Reach, State, Unit, reach
from hotwash.domain.rulesets.homebrew import facing, hiding
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.gamefile import Game, GameFile
from hotwash.domain.rulesets.homebrew.schema import MOVE, Movement, Zones
from hotwash.domain.rulesets.homebrew.units import FACING, enemies, note_order, set_trait

_NO_ZONES = Zones(stop=False, block_retreat=False)
_SLACK = 1e-9
"""So that three thirds of a point are not more than one."""


class Surroundings:
    """What a side knows to be in its units' way."""

    def __init__(self, state: State, game: GameFile, side: str) -> None:
        self.state, self.game = state, game
        self.rules, self.zone_rules = game.movement or Movement(), game.zones or _NO_ZONES
        self._side = side

    @cached_property
    def closed(self) -> set[str | None]:
        return {foe.place for foe in enemies(self.state, self._side)}

    @cached_property
    def zones(self) -> set[str]:
        """A zone does not reach where its unit could not go."""
        state, game, zones = self.state, self.game, set[str]()
        for foe in enemies(state, self._side) if game.zones else ():
            if Facts.of(state, game, foe).value(self.zone_rules.exerted):
                zones.update(game.ground.costs(foe.kind).steps[foe.at])
        return zones

    @cached_property
    def _load(self) -> dict[str | None, float]:
        load: dict[str | None, float] = {}
        for friend in self.state.units_of(self._side) if self.rules.stacking else ():
            load[friend.place] = load.get(friend.place, 0) + self._size(friend)
        return load

    def full(self, unit: Unit) -> set[str | None]:
        """The places with no room for this unit."""
        room = (self.rules.stacking or 0) - self._size(unit)
        return {place for place, load in self._load.items() if load > room and place != unit.place}

    def reach(self, unit: Unit) -> Reach:
        facts, rules, zones = Facts.of(self.state, self.game, unit), self.zone_rules, self.zones
        start, budget = unit.at, facts.number(self.rules.allowance)
        steps, closed = self.game.ground.costs(unit.kind).steps, self.closed
        stops = self.game.ground.stops | zones if facts.value(rules.stop) else self.game.ground.stops
        toll, slips = max(facts.number(rules.cost), 0), facts.value(rules.zone_to_zone)
        awkward = closed | zones if toll or not slips else closed

        def exits(here: str) -> Iterable[tuple[str, float]]:
            if here in stops and here != start:
                return ()
            if here != start and awkward.isdisjoint(steps[here]):
                return steps[here].items()
            ways = [
                (there, cost + toll * (there in zones))
                for there, cost in steps[here].items()
                if there not in closed and (slips or here not in zones or there not in zones)
            ]
            first = here == start and self.rules.at_least_one
            return [(there, min(cost, budget)) for there, cost in ways] if first else ways

        halts = self.game.ground.stopping_steps
        return _reach_halting(start, exits, budget + _SLACK, halts) if halts else reach(start, exits, budget + _SLACK)

    def destinations(self, unit: Unit, ways: Reach) -> list[str]:
        full = self.full(unit)
        allowed = [place for place in unit.allowed if place not in ways.costs and self._could_enter(unit, place)]
        return [place for place in (*ways.costs, *allowed) if place not in full and place != unit.place]

    def _could_enter(self, unit: Unit, place: str) -> bool:
        """However far off it is."""
        return place not in self.closed and place in self.game.ground.costs(unit.kind).ways_from(unit.at).costs

    def objection(self, unit: Unit) -> Objection | None:
        """Why a unit cannot move at all."""
        if not self.game.movement:
            return None
        facts = Facts.of(self.state, self.game, unit)
        if not facts.value(self.rules.when):
            return Objection(MOVE, f"{unit.name} may move only when: {self.rules.when}.")
        if facts.number(self.rules.allowance) <= 0:
            return Objection(MOVE, f"{unit.name} has no movement allowance.")
        if not facts.value(self.zone_rules.leave) and unit.place in self.zones:
            return Objection("zones", f"{unit.name} may not leave an enemy's zone of control.")
        return None

    def why_not(self, unit: Unit, place: str) -> Objection | None:
        if place not in self.game.board.places or place == unit.place:
            return None
        name, allowance = (
            self.game.board.name(place),
            Facts.of(self.state, self.game, unit).number(self.rules.allowance),
        )
        cost = self.game.ground.costs(unit.kind).ways_from(unit.at).costs.get(place)
        if place in self.closed:
            return Objection(MOVE, f"The enemy is at {name}.")
        if cost is None:
            return Objection(MOVE, f"The terrain gives {unit.name} no way to {name}.")
        if place in self.full(unit):
            return Objection(MOVE, f"{name} is full: the stacking limit is {self.rules.stacking}.")
        if cost > allowance + _SLACK:
            too_far = Objection(MOVE, f"{name} costs {cost:g} to reach, and {unit.name} has {allowance:g}.")
            return too_far.unless_allowed(unit, place)
        rule, what = ("zones", "enemy, its zones of control") if self.zones else (MOVE, "enemy")
        return Objection(rule, f"The {what} or terrain that stops a unit bars every way to {name}.")

    def _size(self, unit: Unit) -> float:
        return 1 if self.rules.size == 1 else Facts.of(self.state, self.game, unit).number(self.rules.size)


def _reach_halting(
    start: str, exits: Callable[[str], Iterable[tuple[str, float]]], budget: float, halts: Mapping[str, set[str]]
) -> Reach:
    """A step in `halts` can only be the last. A unit that comes to the same place by another way may go on."""
    free = reach(start, lambda here: [way for way in exits(here) if way[0] not in halts.get(here, ())], budget)
    costs, came_from = dict(free.costs), dict(free.came_from)
    for here, spent in free.costs.items():
        for there, cost in exits(here) if here in halts else ():
            if there not in free.costs and spent + cost <= min(budget, costs.get(there, budget)):
                costs[there], came_from[there] = spent + cost, here
    return Reach(costs, came_from)


def move(table: Game, unit: Unit, around: Surroundings) -> bool:
    """With no rules for movement, a unit may go anywhere. False if it stays where it is."""
    game = table.scenario
    ways = around.reach(unit) if game.movement else Reach(dict.fromkeys(game.board.places, 0), {})
    # A unit that is hemmed in must still have an answer.
    start = unit.at
    places = around.destinations(unit, ways) or [start]
    prompt = f"Where does {unit.name} go?"
    goal = table.choose(MOVE, unit, "place", prompt, places, why_not=lambda word: around.why_not(unit, word))
    table.use_allowance(unit, goal)
    if goal != unit.place:
        hiding.walk(table, unit, (goal in ways.costs and ways.path(goal)) or (goal,), around.full(unit))
    end = unit.place or start
    note_order(table, unit, MOVE, game.ground.distance(start, end))
    if facing.has_facing(game, unit) and end != start:
        set_trait(table, unit, FACING, facing.towards(game, start, end))
    return end != start
