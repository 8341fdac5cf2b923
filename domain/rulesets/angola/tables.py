"""The house tables and numbers, as a scenario writes them."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from hotwash.domain.kit import ColumnTable, Model, Word
from hotwash.domain.rulesets.angola.sides import SideId

Count = Annotated[int, Field(ge=0, le=100)]
Shift = Annotated[int, Field(ge=-100, le=100)]
Face = Annotated[int, Field(ge=1, le=7, description="The lowest roll that succeeds. 7 never does, unmodified.")]


class Movement(Model):
    road: int = Field(ge=1)
    river: Count
    stacking: int = Field(ge=1, le=100)


class Bases(Model):
    radius: Count
    besiegers: int = Field(ge=1, le=7)


class Result(Model):
    """What a combat result does: the strength that each side loses, and whether the defenders fall back."""

    attacker: Count = 0
    defender: Count = 0
    retreat: bool = False

    def description(self) -> str:
        clauses = [
            *([f"the attackers lose {self.attacker} strength"] if self.attacker else []),
            *([f"the defenders lose {self.defender} strength"] if self.defender else []),
            *(["the defenders must retreat"] if self.retreat else []),
        ]
        return ("; ".join(clauses) or "neither side gives way").capitalize() + "."


class Shifts(Model):
    """Columns to the right for an attack, or if negative, to the left."""

    suppressed: Shift
    close_support: Shift
    unsupported: Shift


class Combat(Model):
    cut_off: Count
    shifts: Shifts
    results: dict[Word, Result]
    assault: ColumnTable
    skirmish: ColumnTable

    @model_validator(mode="after")
    def _results_known(self) -> Self:
        self.assault.check("assault.columns", self.results)
        self.skirmish.check("skirmish.columns", self.results)
        return self


class Air(Model):
    defence_radius: Count
    heavy_hit: Count
    strike: ColumnTable
    combat: ColumnTable

    @model_validator(mode="after")
    def _results_known(self) -> Self:
        self.strike.check("strike.columns", ("AD", "none", "S", "X"))
        self.combat.check("combat.columns", ("interceptor-lost", "through", "abort", "shot-down"))
        return self


class Refit(Model):
    air: Face
    ground: Face


class Psywar(ColumnTable):
    markers: dict[SideId, Count]
    reinforcements: dict[SideId, tuple[Annotated[int, Field(ge=1)], ...]] = {}
    optional: dict[SideId, Count] = {}

    @model_validator(mode="after")
    def _results_known(self) -> Self:
        self.check("columns", ("A1", "A2", "A3", "BB", "D1", "D2", "D3", "none"))
        return self


class RandomEvent(Model):
    roll: Face
    unit: Word
    at: Word


class Score(Model):
    start: dict[SideId, Count]
    loss: Count
