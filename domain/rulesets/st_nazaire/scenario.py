"""A St. Nazaire scenario: the map, the forces and every house number, checked against each other."""

from functools import cached_property
from typing import Self, TypeAlias

from pydantic import Field, model_validator

from hotwash.domain.kit import BadKey, Chart, Rulebook, Scenario, Table, Word, must_exist
from hotwash.domain.rulesets.st_nazaire.forces import BOATS, Boat, BoatKind, Craft, Gun, Party, Target
from hotwash.domain.rulesets.st_nazaire.map.drawing import draw
from hotwash.domain.rulesets.st_nazaire.map.ground import Ground
from hotwash.domain.rulesets.st_nazaire.map.schema import Harbour
from hotwash.domain.rulesets.st_nazaire.tables import Ashore, AtSea, Germans, Locks, Score

_RESERVED_WORDS = frozenset({"done", "hold", "flotilla", "british", "german", "french"})
_RESERVED_PREFIXES = ("stosstrupp-", "partisans-")
_MARKERS = frozenset({"alarm", "air-raid", "caisson", "charge", "detected", "lock", "torpedoes-laid"})


class Raid(Scenario):
    turns: int = Field(ge=1, le=100)
    bombing: bool = False
    second_destroyer: bool = False
    craft: dict[BoatKind, Craft]
    boats: tuple[Boat, ...] = Field(min_length=1)
    commandos: dict[Word, Party]
    guns: dict[Word, Gun]
    targets: dict[Word, Target]
    sea: AtSea
    land: Ashore
    germans: Germans
    score: Score
    locks: Locks
    map: Harbour

    def chart(self) -> Chart:
        return draw(self.map)

    def fixed_keys(self) -> tuple[str, ...]:
        return ("bombing", "second_destroyer")

    def rulebook(self, printed: Rulebook) -> Rulebook:
        if self.bombing:
            return printed
        phases = {phase: name for phase, name in printed.phases.items() if phase not in ("detection", "bombing")}
        return printed.model_copy(update={"phases": phases})

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.map)

    @cached_property
    def fleet(self) -> dict[str, Boat]:
        return {boat.id: boat for boat in self.boats}

    @cached_property
    def crafts(self) -> dict[str, Craft]:
        """`craft`, for looking up by a unit's kind."""
        return {str(kind): craft for kind, craft in self.craft.items()}

    @cached_property
    def by_number(self) -> dict[int, str]:
        """The boat that each ID number stands for."""
        return {number: boat.id for boat in self.boats for number in boat.id_numbers}

    @cached_property
    def landmarks(self) -> dict[str, str]:
        """The areas that have names of their own."""
        return {place: area.name for place, area in self.map.areas.items() if area.name}

    @cached_property
    def historical_score(self) -> int:
        wrecked = sum(self.targets[target].points for target in self.score.historical_targets)
        return wrecked + self.score.home * (self.score.historical_men // self.score.men_in_a_point)

    @property
    def par(self) -> int:
        """The score that the British must beat."""
        return self.historical_score + self.score.handicap

    @model_validator(mode="after")
    def _ids_are_distinct(self) -> Self:
        taken: set[str] = set()
        for table, names in (
            ("boats", [boat.id for boat in self.boats]),
            ("commandos", self.commandos),
            ("guns", self.guns),
            ("targets", self.targets),
        ):
            for name in names:
                if name in _RESERVED_WORDS or name in _MARKERS or name.startswith(_RESERVED_PREFIXES):
                    raise BadKey(f"{table}.{name}", "the rules use this word themselves: choose another id")
                if name in taken:
                    raise BadKey(f"{table}.{name}", "another boat, party, gun or target has this id")
                taken.add(name)
        return self

    @model_validator(mode="after")
    def _boats_fit(self) -> Self:
        must_exist("craft", "row for the kind", sorted(BOATS), self.craft)
        numbered: dict[int, str] = {}
        carried: dict[str, str] = {}
        for index, boat in enumerate(self.boats):
            key = f"boats.{index}"
            if self.second_destroyer and boat.kind != "destroyer":
                raise BadKey("second_destroyer", f"16.4 has no small boats: list only destroyers, and not {boat.id}")
            must_exist(f"{key}.carries", "commando party", boat.carries, self.commandos)
            must_exist(f"{key}.lands_at", "landing place", boat.lands_at, self.map.landings)
            if len(boat.carries) > (berths := self.craft[boat.kind].berths):
                raise BadKey(f"{key}.carries", f"{boat.id} has berths for {berths}, not {len(boat.carries)} parties")
            for number in boat.id_numbers:
                if numbered.setdefault(number, boat.id) != boat.id:
                    raise BadKey(f"{key}.numbers", f"{number} is already the ID of {numbered[number]}")
            for party in boat.carries:
                if party in carried:
                    raise BadKey(f"{key}.carries", f"{party} is already aboard {carried[party]}")
                carried[party] = boat.id
        for party, listed in self.commandos.items():
            must_exist(f"commandos.{party}.task", "target", [listed.task], self.targets)
        return self

    @model_validator(mode="after")
    def _defences_are_on_the_map(self) -> Self:
        areas, waters = self.map.areas, self.map.waters
        for name, gun in self.guns.items():
            must_exist(f"guns.{name}.at", "area or shore", [gun.at], [*self.map.scenery, *areas])
            must_exist(f"guns.{name}.covers", "zone", gun.covers, waters)
        for name, target in self.targets.items():
            must_exist(f"targets.{name}.at", "area", [target.at], areas if target.charge else [*areas, *waters])
            must_exist(f"targets.{name}.torpedo_from", "zone", [target.torpedo_from], waters)
        must_exist("sea.searchlights", "zone", [zone for _, zone in self.sea.searchlights], waters)
        must_exist("land.cover", "terrain", self.land.cover, self.map.terrains)
        must_exist("germans.garrison", "area", [area for area, _ in self.germans.garrison], areas)
        must_exist("germans.placement", "area", [area for _, area in self.germans.placement], areas)
        must_exist("score.historical_targets", "target", self.score.historical_targets, self.targets)
        return self

    @model_validator(mode="after")
    def _locks_are_on_the_map(self) -> Self:
        locks, areas = self.locks, self.map.areas
        for key, zone in (("zone", locks.zone), ("dock", locks.dock), ("basin", locks.basin)):
            must_exist(f"locks.{key}", "zone", [zone], self.map.waters)
        for key, water in (("dock", locks.dock), ("basin", locks.basin)):
            ways_in = [zone for zone in self.map.channels[water] if zone != water]
            if ways_in != [locks.zone] or water in (self.map.start, self.map.open_sea):
                raise BadKey(f"locks.{key}", f"{water} must be a dead end that joins only {locks.zone}")
        must_exist("locks.caisson", "target", [locks.caisson], self.targets)
        must_exist("locks.tankers", "target", locks.tankers, self.targets)
        must_exist("locks.completed_pens", "target", locks.completed_pens, self.targets)
        must_exist("locks.caisson_when_open", "area", [locks.caisson_when_open], areas)
        must_exist("locks.closed_areas", "area", locks.closed_areas, areas)
        must_exist("locks.dockside", "area", locks.dockside, areas)
        colours = dict.fromkeys(gun.colour for gun in self.guns.values() if gun.colour)
        must_exist("locks.basin_flak", "flak gun coloured", locks.basin_flak, colours)
        must_exist(f"targets.{locks.caisson}.at", "landing place", [self.targets[locks.caisson].at], self.map.landings)
        return self


Game: TypeAlias = Table[Raid]
