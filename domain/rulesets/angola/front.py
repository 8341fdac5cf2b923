"""The position as one side faces it: stacks, zones of control, bases and air defence zones.

Of the enemy it reads only what that side can see, so nothing that is offered or refused gives a stack away.
"""

from functools import cached_property

from hotwash.domain.kit import State, Unit
from hotwash.domain.rulesets.angola.forces import FLYING
from hotwash.domain.rulesets.angola.scenario import Angola
from hotwash.domain.rulesets.angola.units import ACTIVE, by_id, faction


def suppression(place: str) -> str:
    """The name of the marker on a suppressed hex."""
    return f"suppressed-{place}"


def towns_of(side: str) -> str:
    """The name of the marker that lists a side's towns."""
    return f"{side}-towns"


class Front:
    """One side's view of the position. It is out of date once a piece moves."""

    def __init__(self, state: State, scenario: Angola, side: str) -> None:
        self.state, self.scenario, self.side = state, scenario, side
        self.ground, self.symbols = scenario.ground, scenario.symbols
        self.friends: dict[str, list[Unit]] = {}
        self.enemies: dict[str, list[Unit]] = {}
        """Only the enemy units that are face up. Every enemy stack has one."""
        self.aircraft: list[Unit] = []
        for unit in state.units.values():
            if self.symbols[unit.kind] in FLYING:
                if unit.side == side:
                    self.aircraft.append(unit)
            elif unit.place is None:
                continue
            elif unit.side == side:
                self.friends.setdefault(unit.place, []).append(unit)
            elif unit.seen_by is None:
                self.enemies.setdefault(unit.place, []).append(unit)

    def option(self, name: str) -> bool:
        return name in self.state.opening.options

    def name(self, place: str) -> str:
        return self.ground.board.name(place)

    def is_active(self, unit: Unit) -> bool:
        return faction(unit) in self.state.markers.words(ACTIVE)

    def active(self) -> list[Unit]:
        """The side's ground units that the last chit activated."""
        factions = self.state.markers.words(ACTIVE)
        return sorted((u for stack in self.friends.values() for u in stack if faction(u) in factions), key=by_id)

    def ready(self, *symbols: str) -> list[Unit]:
        """The side's air units with these symbols that can fly."""
        fit = (u for u in self.aircraft if self.symbols[u.kind] in symbols and not u.traits.flag("refitting"))
        return sorted(fit, key=by_id)

    def targets(self) -> list[str]:
        """The enemy-occupied hexes."""
        return sorted(place for place in self.enemies if place not in self.ground.boxes)

    @cached_property
    def enemy_zones(self) -> frozenset[str]:
        """The hexes in enemy zones of control."""
        return frozenset(there for place in self.enemies for there in self.ground.adjacent[place])

    @cached_property
    def bases(self) -> dict[str, Unit]:
        return {p: unit for p, stack in self.friends.items() for unit in stack if self.symbols[unit.kind] == "base"}

    def suppressed(self, place: str) -> bool:
        return suppression(place) in self.state.markers

    def besieged(self, place: str) -> bool:
        return sum(there in self.enemies for there in self.ground.adjacent[place]) >= self.scenario.bases.besiegers

    @cached_property
    def radii(self) -> dict[str, frozenset[str]]:
        """The hexes that each functional base supports."""
        return {
            place: self.ground.within(place, self._radius(place))
            for place in sorted(self.bases)
            if not self.besieged(place)
        }

    def supporting(self, place: str) -> Unit | None:
        """A functional base that has this place within its support radius."""
        return next((self.bases[base] for base, radius in self.radii.items() if place in radius), None)

    @cached_property
    def supported_areas(self) -> list[frozenset[str]]:
        """The supported hexes in unbroken areas: radii that overlap or touch make one."""
        areas: list[frozenset[str]] = []
        for base, radius in self.radii.items():
            rim = self.ground.within(base, self._radius(base) + 1)
            touching = [area for area in areas if not area.isdisjoint(rim)]
            areas = [*(area for area in areas if area not in touching), radius.union(*touching)]
        return areas

    def holds(self, place: str) -> bool:
        """Whether a town or box is this side's."""
        towns = self.state.markers.words(towns_of(self.side))
        return place == self.ground.home[self.side] or self.ground.towns.get(place) in towns

    @cached_property
    def known_air_defence(self) -> frozenset[str]:
        """The hexes in the zones of face-up enemy air defence units."""
        sites = (p for p, stack in self.enemies.items() for unit in stack if self.symbols[unit.kind] == "air-defence")
        return frozenset().union(*(self.ground.within(site, self.scenario.air.defence_radius) for site in sites))

    def _radius(self, base: str) -> int:
        if self.suppressed(base):
            return 0
        return self.scenario.bases.radius * (2 if base in self.ground.airfields else 1)
