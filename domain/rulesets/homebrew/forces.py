"""Sides, kinds and units as a file lists them. Any key that is not known here is one of the club's own stats."""

from functools import cached_property
from typing import Literal, TypeAlias

from pydantic import ConfigDict, Field

from hotwash.domain.kit import Colour, Look, Model, Symbol, Word, added
from hotwash.domain.rulesets.homebrew.language.formulas import LARGEST, Written

Stat: TypeAlias = bool | int | float | str | tuple[int | float, ...]
"""A list has a number for each step, from full strength down."""


def stat_name(word: str) -> str:
    """A hyphen in a formula is a minus, so names have underscores there."""
    return word.replace("-", "_").replace(" ", "_")


class WithStats(Model):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Stat] = Field(init=False)

    @cached_property
    def stats(self) -> dict[str, Stat]:
        written = self.__pydantic_extra__.items()
        return {stat_name(name): value.lower() if isinstance(value, str) else value for name, value in written}


class ClubSide(Model):
    name: str | None = None
    colour: Colour | None = None
    mission: str = ""


class Counter(WithStats):
    """What a kind gives its units, and a unit may give itself."""

    name: str | None = None
    strength: int | None = Field(default=None, ge=1, le=LARGEST)
    steps: int | None = Field(default=None, ge=1, le=LARGEST, description="Another word for strength.")
    hidden: bool | None = None
    picture: str | None = Field(default=None, min_length=1)

    @cached_property
    def full(self) -> int | None:
        listed = (len(value) for value in self.stats.values() if isinstance(value, tuple))
        return self.strength or self.steps or max(listed, default=None)


class ClubKind(Counter):
    symbol: Symbol = "infantry"


class ClubUnit(Counter):
    side: Word
    kind: Word | None = None
    place: str | tuple[str, ...] = Field(default=(), description="Where it starts. Among several, its player chooses.")
    turn: int = Field(default=0, ge=0, description="The turn in which it arrives, if it is a reinforcement.")
    arrives: str | None = Field(default=None, description="Dice that must succeed for it to arrive, tried each turn.")
    when: Written = True
    states: tuple[str, ...] = ()
    faces: tuple[Look, ...] = added((), "Its whole counter at each step, from full strength down.")


class ClubState(Model):
    until: Word | None = Field(default=None, description="`turn` for the end of the turn, or the start of a phase.")


class ClubStatus(Model):
    name: str | None = None
    grade: Literal["fit", "hurt", "down", "dead"] = "down"
    points: int | None = Field(default=None, description="What the enemy scores for such a man.")
