"""The house tables and numbers, as a scenario writes them."""

from collections.abc import Collection
from typing import Annotated, Self

from pydantic import Field, model_validator

from hotwash.domain.errors import quoted
from hotwash.domain.kit import BadKey, Bands, Model, Word, banded, listing
from hotwash.domain.rulesets.angola.sides import SideId

Count = Annotated[int, Field(ge=0, le=100)]
Shift = Annotated[int, Field(ge=-100, le=100)]
Face = Annotated[int, Field(ge=1, le=7, description="The lowest roll that succeeds. 7 never does, unmodified.")]


class Column(Model):
    least: float = Field(description="The lowest odds, strength or differential that uses this column.")
    results: str = Field(description="The results for rolls of 1 to 6, with spaces between.")


class Columns(Model):
    """A table that is read by column and one die. Anything below the first column uses the first."""

    columns: tuple[Column, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        for index, column in enumerate(self.columns):
            if (count := len(column.results.split())) != 6:
                raise BadKey(f"columns.{index}.results", f"a column needs six results, and this has {count}")
            if index and column.least <= self.columns[index - 1].least:
                raise BadKey(f"columns.{index}.least", "each column must start higher than the one before")
        return self

    def check(self, known: Collection[str], key: str = "columns") -> None:
        for index, column in enumerate(self.columns):
            if strays := [result for result in column.results.split() if result not in known]:
                cause = f"there is no result {quoted(strays[0])}; known: {listing(known)}"
                raise BadKey(f"{key}.{index}.results", cause)

    def column(self, value: float, shift: int = 0) -> Column:
        """The column for a value, moved right by the shift. Shifts stop at the table's edges."""
        index = max(sum(column.least <= value for column in self.columns) - 1, 0)
        return self.columns[min(max(index + shift, 0), len(self.columns) - 1)]

    def bands(self, value: float, shift: int = 0) -> Bands:
        return banded({str(k): r for k, r in enumerate(self.column(value, shift).results.split(), 1)})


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

    def told(self) -> str:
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
    assault: Columns
    skirmish: Columns

    @model_validator(mode="after")
    def _results_known(self) -> Self:
        self.assault.check(self.results, "assault.columns")
        self.skirmish.check(self.results, "skirmish.columns")
        return self


class Air(Model):
    defence_radius: Count
    heavy_hit: Count
    strike: Columns
    combat: Columns

    @model_validator(mode="after")
    def _results_known(self) -> Self:
        self.strike.check(("AD", "none", "S", "X"), "strike.columns")
        self.combat.check(("interceptor-lost", "through", "abort", "shot-down"), "combat.columns")
        return self


class Refit(Model):
    air: Face
    ground: Face


class Psywar(Columns):
    markers: dict[SideId, Count]
    reinforcements: dict[SideId, tuple[Annotated[int, Field(ge=1)], ...]] = {}
    optional: dict[SideId, Count] = {}

    @model_validator(mode="after")
    def _results_known(self) -> Self:
        self.check(("A1", "A2", "A3", "BB", "D1", "D2", "D3", "none"))
        return self


class RandomEvent(Model):
    roll: Face
    unit: Word
    at: Word


class Score(Model):
    start: dict[SideId, Count]
    loss: Count
