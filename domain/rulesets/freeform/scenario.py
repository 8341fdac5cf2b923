"""A freeform scenario names its own sides, phases, map and units."""

from collections.abc import Iterable
from typing import Any, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from hotwash.domain.kit import SETUP, BadKey, Chart, Kind, Rulebook, Scenario, Side, Table, Word, must_exist
from hotwash.domain.rulesets.freeform.forces import Force, shared_names


class Freeform(Scenario):
    sides: dict[Word, Side] = Field(min_length=1)
    phases: dict[Word, str] = Field(default={"play": "Play"}, min_length=1)
    kinds: dict[Word, Kind] = Field(default={"infantry": Kind(name="Infantry", strength=4)}, min_length=1)
    units: dict[Word, Force] = {}
    map: Chart
    d66: Literal["digits", "one-die"] = Field(
        default="digits",
        # Left out of a new game, so that release 1, which refuses unknown keys, can open it.
        exclude_if=lambda reading: reading == "digits",
        description="Whether d66 and d666 are d6s read as digits, or have that many sides.",
    )

    def chart(self) -> Chart:
        return self.map

    def rulebook(self, printed: Rulebook) -> Rulebook:
        return printed.model_copy(update={"sides": self.sides, "phases": self.phases, "kinds": self.kinds})

    def unit_pictures(self) -> list[str]:
        return [force.picture for force in self.units.values() if force.picture]

    def warnings(self) -> Iterable[BadKey]:
        return shared_names({unit: force.name for unit, force in self.units.items()})

    def bot_caveat(self) -> str:
        return "This game has no rules, so bots have nothing to play for."

    @model_validator(mode="after")
    def _units_fit(self) -> Self:
        if SETUP in self.phases:
            raise BadKey(f"phases.{SETUP}", "this name is kept for turn 0")
        for unit, force in self.units.items():
            must_exist(f"units.{unit}.side", "side", [force.side], self.sides)
            must_exist(f"units.{unit}.kind", "kind", [force.kind], self.kinds)
            if force.place is not None:
                self.board.require(f"units.{unit}.place", force.place)
        return self


def upgrade(data: dict[str, Any], version: int) -> dict[str, Any]:
    """In a game of version 1, d66 was one die.

    A user's file counts as version 1 too, and a new game from it should have the d66 that people mean. Only the
    scenario stored with a game has these two keys, since freeform has no readings or options for a file to set.
    """
    if version < 2 and "readings" in data and "options" in data:
        data.setdefault("d66", "one-die")
    return data


Game: TypeAlias = Table[Freeform]
