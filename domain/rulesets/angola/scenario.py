"""An Angola scenario: the map, the forces and every house number."""

from collections import Counter as Counts
from functools import cached_property
from typing import Self, TypeAlias

from pydantic import Field, model_validator

from hotwash.domain.kit import BadKey, Chart, Rulebook, Scenario, Table, Word, must_exist
from hotwash.domain.rulesets.angola.forces import FLYING, Chit, Counter, Force, Operation
from hotwash.domain.rulesets.angola.map.drawing import draw
from hotwash.domain.rulesets.angola.map.ground import Ground
from hotwash.domain.rulesets.angola.map.schema import Theatre
from hotwash.domain.rulesets.angola.sides import ENEMY, SIDES
from hotwash.domain.rulesets.angola.tables import Air, Bases, Combat, Movement, Psywar, RandomEvent, Refit, Score

RESERVED_WORDS = frozenset(
    """all go hold decline pass move stay top sail land airlift air-transfer end-movement end-air end-combat
    no-more psywar-marker communist-operation anti-communist-operation""".split()  # noqa: SIM905
)
"""Words that are offered beside ids, and so cannot be ids."""


class Angola(Scenario):
    turns: int = Field(ge=1, le=100)
    score: Score
    movement: Movement
    bases: Bases
    combat: Combat
    air: Air
    refit: Refit
    psywar: Psywar
    event: RandomEvent | None = None
    chits: dict[Word, Chit] = Field(min_length=1)
    operations: dict[Word, Operation] = {}
    kinds: dict[Word, Counter]
    units: dict[Word, Force]
    map: Theatre

    def chart(self) -> Chart:
        return draw(self.map)

    def rulebook(self, printed: Rulebook) -> Rulebook:
        rows = {name: result.description() for name, result in self.combat.results.items()}
        tables = {name: printed.rules[name].model_copy(update={"rows": rows}) for name in ("assault", "skirmish")}
        kinds = {name: counter.kind() for name, counter in self.kinds.items()}
        return printed.model_copy(update={"kinds": kinds, "rules": printed.rules | tables})

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.map, self.board, self.movement)

    @cached_property
    def symbols(self) -> dict[str, str]:
        """The symbol of each kind."""
        return {name: counter.symbol for name, counter in self.kinds.items()}

    def place(self, word: str) -> str:
        """The place that a scenario means by a town, a hex or a box."""
        return self.map.towns[word].hex if word in self.map.towns else word

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        self._check_ids()
        for name, force in self.units.items():
            self._check_force(f"units.{name}", force)
        self._check_set_up()
        if self.event:
            brought = self.units.get(self.event.unit)
            if brought is None or self.symbols[brought.kind] in FLYING:
                raise BadKey("event.unit", f"there is no ground unit {self.event.unit}")
            self._check_place("event.at", self.event.at, brought.side)
        for side in SIDES:
            box = self.ground.home[side]
            if lost := [name for name, town in self.map.towns.items() if town.hex not in self.ground.marches(box)]:
                raise BadKey(f"map.towns.{lost[0]}.hex", f"no unit could march there from {box}")
        return self

    def _check_ids(self) -> None:
        for key, names in (("units", self.units), ("chits", self.chits), ("operations", self.operations)):
            for name in names:
                if name in RESERVED_WORDS or name in self.board.places:
                    raise BadKey(f"{key}.{name}", "this word is an order or a place, so it cannot be an id")
        for name, town in self.map.towns.items():
            if name in self.board.places and name != town.hex:
                raise BadKey(f"map.towns.{name}", "a hex or a box has the same id")
        for side, box in self.map.boxes.items():
            if box.id in RESERVED_WORDS:
                raise BadKey(f"map.boxes.{side}.id", "this word is an order, so it cannot be an id")
        if both := sorted(self.chits.keys() & self.operations.keys()):
            raise BadKey(f"operations.{both[0]}", "a faction chit has the same id")

    def _check_force(self, key: str, force: Force) -> None:
        must_exist(f"{key}.kind", "kind", [force.kind], self.kinds)
        if not any(force.faction in chit.factions for chit in (*self.chits.values(), *self.operations.values())):
            raise BadKey(f"{key}.faction", f"no chit activates {force.faction}")
        if force.at and self.symbols[force.kind] in FLYING:
            raise BadKey(f"{key}.at", "air units wait off the map")
        if force.at:
            self._check_place(f"{key}.at", force.at, force.side)

    def _check_place(self, key: str, word: str, side: str) -> None:
        place = self.place(word)
        must_exist(key, "town, hex or box", [word], [*self.map.towns, *self.board.places])
        if place == self.ground.home[ENEMY[side]] or (place in self.board.cells and place not in self.ground.land):
            raise BadKey(key, f"{side} units cannot stand in {word}")

    def _check_set_up(self) -> None:
        holders: dict[str, str] = {}
        stacked: Counts[str] = Counts()
        for name, force in self.units.items():
            if force.at is None:
                continue
            place = self.place(force.at)
            if holders.setdefault(place, force.side) != force.side:
                raise BadKey(f"units.{name}.at", f"the other side already has a unit in {force.at}")
            stacked[place] += self.symbols[force.kind] != "base" and place not in self.ground.boxes
            if stacked[place] > self.movement.stacking:
                raise BadKey(f"units.{name}.at", f"{force.at} can hold only {self.movement.stacking} units")


Game: TypeAlias = Table[Angola]
