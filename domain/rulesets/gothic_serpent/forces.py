"""The US forces as a scenario lists them: teams, their players, and the helicopters."""

from typing import Literal, TypeAlias

from pydantic import Field

from hotwash.domain.kit import Model, Word

Weapon: TypeAlias = Literal["rifles", "saw", "law", "m60", "sniper-rifle", "rpg"]


class Team(Model):
    kind: Literal["ranger", "delta", "seal", "humvee"]
    men: int = Field(ge=1, le=20)
    at: Word
    weapons: tuple[Weapon, ...] = Field(default=("rifles",), min_length=1)
    leader: bool = False
    name: str | None = None


class Player(Model):
    id: Word
    teams: tuple[Word, ...] = Field(min_length=1)


class Air(Model):
    little_birds: tuple[Word, ...]
    black_hawks: tuple[Word, ...]
    snipers_ride: Word
    snipers_over: Word
