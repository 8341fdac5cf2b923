"""The scenario's numbers: target numbers, the start, the militia, reinforcements, the crash and the score."""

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


class Score(Model):
    prisoner: int
    wounded: int
    dead: int
    left_behind: int
