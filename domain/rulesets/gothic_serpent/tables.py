"""The scenario's numbers: targets, the start, the militia, reinforcements, the crash, house rules and the score."""

from typing import Annotated, TypeAlias

from pydantic import Field

from hotwash.domain.kit import Model, Word

Face: TypeAlias = Annotated[int, Field(ge=0, le=6)]


class TargetNumbers(Model):
    ranger: Face
    delta: Face
    seal: Face
    technical: Face
    humvee: Face
    aircrew: Face


class Start(Model):
    convoy: Word
    man_down: tuple[Word, ...]
    brown_out_turns: int = Field(ge=0)


class Militia(Model):
    targets: int = Field(ge=1)
    clumps: int = Field(ge=0, le=100)
    streets_out: int = Field(ge=1)
    clump_men: int = Field(ge=2, le=6)
    technical_men: int = Field(ge=1, le=20)
    occupant_men: int = Field(ge=1, le=6)
    rpg_every: int = Field(ge=0)
    most_units: int = Field(ge=0, le=100)


class Reinforcements(Model):
    target: Face
    first_prisoner: Face
    turns: tuple[Annotated[int, Field(ge=1)], ...]
    crash: Face


class Crash(Model):
    turn: int = Field(ge=1)
    helicopter: Word
    at: Word
    crew: int = Field(ge=1, le=20)
    rescue_turn: int = Field(ge=1)


class HouseRules(Model):
    """None is no limit."""

    laws: int | None = Field(default=1, ge=0)
    seats: int | None = Field(default=12, ge=1)
    wounded_come_first: bool = True
    convoy_seen_on_the_way: bool = True
    retreat_by_doors: bool = True
    helicopters_count_as_fire: bool = True


class Score(Model):
    prisoner: int
    wounded: int
    dead: int
    left_behind: int
    unattended: int | None = Field(default=-2, description="None: a man may lie alone with no breach of the Creed.")
    still_in_city: int | None = Field(default=-2, description="None: all who are in the city count as left behind.")
