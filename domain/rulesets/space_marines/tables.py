"""The numbers that a scenario gives: weapons, cover, charts and the score."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from hotwash.domain.kit import Model, check_rows

Points: TypeAlias = Annotated[float, Field(ge=0, le=50, multiple_of=0.5)]
Allowance: TypeAlias = Annotated[float, Field(ge=1, le=50, multiple_of=0.5)]
"""A figure's Points for a turn."""
StepCost: TypeAlias = Annotated[float, Field(ge=0.5, le=50, multiple_of=0.5)]

Dice: TypeAlias = Annotated[int, Field(ge=1, le=20)]
Few: TypeAlias = Annotated[int, Field(ge=0, le=50)]

D6 = range(1, 7)
TWO_D6 = range(2, 13)


class ToHit(Model):
    """The dice that every attack rolls."""

    dice: Dice
    sides: int = Field(ge=2, le=100)

    @property
    def best(self) -> int:
        return self.dice * self.sides


class Weapon(Model):
    name: str
    bonus: int = Field(ge=-50, le=50, description="Taken off the range to give the number that the dice must reach.")
    damage: Dice
    cost: Points
    reach: int | None = Field(default=None, ge=1, description="Its longest range, if it has one.")
    aimed: bool = Field(default=True, description="Whether Aim Points can help it.")
    ammo: Few | None = Field(default=None, description="Its ammo tokens before the 2d6 more, if it counts its shots.")


class Satchel(Model):
    longest_fuse: int = Field(ge=1, le=20)
    set_cost: Points
    disarm_cost: Points
    damage: tuple[Dice, ...] = Field(min_length=1, description="Dice in its own space, at one space, and so on.")


class Cover(Model):
    damage: int = Field(le=0)
    marine_move: Points
    other_move: Points


class Covers(Model):
    rubble: Cover
    wall: Cover


class Score(Model):
    rescue: int
    recapture: int
    survivor: int
    marine_killed: int


class Charts(Model):
    """Each chart has a row for every total that its dice can show."""

    starting_wounds: dict[str, Annotated[int, Field(ge=0, le=2)]]
    morale: dict[str, Literal["freaks-out", "holds"]]
    disarm: dict[str, Literal["disarmed", "armed"]]
    reinforcements: dict[str, Annotated[int, Field(ge=1, le=6)]]

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for key, chart in self:
            check_rows(key, chart, TWO_D6 if key == "reinforcements" else D6)
        return self
