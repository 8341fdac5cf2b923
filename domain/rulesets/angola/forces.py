"""The counters and chits, as a scenario writes them."""

from typing import Literal, Self

from pydantic import Field, model_validator

from hotwash.domain.kit import BadKey, Kind, Model, Symbol, Value, Word
from hotwash.domain.rulesets.angola.sides import SIDE_OF, Faction
from hotwash.domain.rulesets.angola.tables import Count

FLYING: tuple[Symbol, ...] = ("aircraft", "helicopter")


class Counter(Model):
    """A kind of unit. Its symbol says which rules apply to it."""

    name: str
    symbol: Symbol
    size: Literal["team", "battalion", "brigade"] | None = None
    strength: int = Field(default=1, ge=1, le=100)
    movement: Count = 0
    amphibious: bool = False
    air: Count = Field(default=0, description="Its rating in air combat.")
    strike: Count = Field(default=0, description="Its rating against the ground.")
    weasel: bool = False

    @model_validator(mode="after")
    def _weasels_are_aircraft(self) -> Self:
        if self.weasel and self.symbol != "aircraft":
            raise BadKey("weasel", "only aircraft can be Wild Weasels")
        return self

    def kind(self) -> Kind:
        traits: dict[str, Value] = (
            {"air": self.air, "strike": self.strike} if self.symbol in FLYING else {"movement": self.movement}
        )
        if self.amphibious:
            traits["amphibious"] = True
        return Kind(name=self.name, symbol=self.symbol, strength=self.strength, traits=traits)


class Force(Model):
    """A unit. With no `at`, `turn` or `optional`, an air unit starts ready and a ground unit waits in the box."""

    name: str
    counter: str | None = Field(default=None, description="What its counter says, if not its name.")
    faction: Faction
    kind: Word
    strength: int | None = Field(default=None, ge=1, le=100)
    at: Word | None = Field(default=None, description="The town, hex or box where it starts.")
    turn: int | None = Field(default=None, ge=1, description="The turn on which it arrives.")
    optional: bool = Field(default=False, description="One of the additional forces.")

    @property
    def side(self) -> str:
        return SIDE_OF[self.faction]

    @model_validator(mode="after")
    def _arrives_one_way(self) -> Self:
        given = [key for key in ("at", "turn", "optional") if getattr(self, key)]
        if len(given) > 1:
            raise BadKey(given[1], f"a unit cannot have both {given[0]} and {given[1]}")
        return self


class Chit(Model):
    factions: tuple[Faction, ...] = Field(min_length=1)

    @property
    def side(self) -> str:
        return SIDE_OF[self.factions[0]]

    @model_validator(mode="after")
    def _one_side(self) -> Self:
        if len({SIDE_OF[faction] for faction in self.factions}) > 1:
            raise BadKey("factions", "a chit cannot activate factions of both sides")
        return self


class Operation(Chit):
    name: str
    cost: Count
    shift: Count = Field(default=0, description="Columns to the right for its attacks.")
    only_when_behind: bool = False
