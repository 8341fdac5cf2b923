"""The house base game's tables and numbers, as a scenario gives them."""

from itertools import pairwise
from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import Field, model_validator

from hotwash.domain.kit import BadKey, Model, Word, check_rows
from hotwash.domain.rulesets.st_nazaire.forces import Count, Strength

Die: TypeAlias = Annotated[int, Field(ge=0, le=6)]
"""The highest face that succeeds: 0 is never, and 6 always."""

Few: TypeAlias = Annotated[int, Field(ge=0, le=20)]
Harm: TypeAlias = Literal["wrecked", "ablaze", "raked", "holed", "unharmed"]


_ONE_DIE, _TRIAD = range(1, 7), range(111, 667)


class Damage(Model):
    crew: Count = 0
    passengers: Count = 0
    burns: bool = False


class AtSea(Model):
    restore: Die
    searchlights: tuple[tuple[int, Word], ...]
    covering_fire: tuple[Die, ...] = Field(max_length=20)
    guns_for_a_shot: int = Field(ge=1)
    harbour_fire: tuple[Die, ...] = Field(min_length=1)
    most_hits: int = Field(ge=1, le=100)
    darkness: Count
    dockside_fire: Die
    landing: Die
    put_out_fire: Die
    charge: Die
    damage: tuple[tuple[int, Harm], ...]
    harm: dict[Harm, Damage]

    @model_validator(mode="after")
    def _check_tables(self) -> Self:
        check_rows("searchlights", self.searchlights, _ONE_DIE)
        check_rows("damage", self.damage, _ONE_DIE)
        for harm in get_args(Harm):
            if harm not in self.harm:
                raise BadKey(f"harm.{harm}", "a row is missing: say what this result does")
        return self


class Ashore(Model):
    movement: Few
    cover: dict[Word, Count]
    heavy_fire: int = Field(ge=1)
    heavy_losses: Strength
    ammo_loss: Die
    escape: Die
    bomb_losses: tuple[tuple[int, Few], ...]

    @model_validator(mode="after")
    def _check_tables(self) -> Self:
        check_rows("bomb_losses", self.bomb_losses, _ONE_DIE)
        return self


class Alarm(Model):
    turn: int = Field(ge=1)
    chits: tuple[Strength, ...] = Field(max_length=50)


class Germans(Model):
    garrison: tuple[tuple[Word, Strength], ...]
    merge_up_to: Few
    alarms: tuple[Alarm, ...]
    activation: tuple[tuple[int, Few], ...]
    movement: tuple[tuple[int, Few], ...]
    placement: tuple[tuple[int, Word], ...]

    @model_validator(mode="after")
    def _check_tables(self) -> Self:
        check_rows("activation", self.activation, _ONE_DIE)
        check_rows("movement", self.movement, _ONE_DIE)
        check_rows("placement", self.placement, _TRIAD)
        if any(earlier.turn > later.turn for earlier, later in pairwise(self.alarms)):
            raise BadKey("alarms", "the levels must be in the order of their turns")
        return self


class Score(Model):
    home: Count
    men_in_a_point: int = Field(ge=1, le=1000)
    historical_targets: tuple[Word, ...]
    historical_men: int = Field(ge=0)
    handicap: int = Field(default=0, ge=-1000, le=1000, description="Added to the historical score to give the par.")


class Locks(Model):
    """Where on this map the things are that optional rule B names."""

    zone: Word
    caisson: Word
    caisson_when_open: Word
    tankers: tuple[Word, ...]
    closed_areas: tuple[Word, ...]
    dock: Word
    dockside: tuple[Word, ...]
    basin: Word
    completed_pens: tuple[Word, ...]
    basin_flak: tuple[Word, ...]
