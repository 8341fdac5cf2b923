"""The forces and targets, as a scenario lists them."""

from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import Field, model_validator

from hotwash.domain.kit import BadKey, Model, Word

BoatKind: TypeAlias = Literal["destroyer", "gunboat", "launch", "torpedo-boat"]
CommandoKind: TypeAlias = Literal["assault", "demolition"]
GunKind: TypeAlias = Literal["harbour-gun", "flak", "searchlight"]

BOATS, COMMANDOS, GUNS = (frozenset(get_args(kinds)) for kinds in (BoatKind, CommandoKind, GunKind))

MOST_STRENGTH = 6
"""D-1's limit on a commando party, and the strongest German chit."""

Count: TypeAlias = Annotated[int, Field(ge=0, le=1000)]
Strength: TypeAlias = Annotated[int, Field(ge=1, le=MOST_STRENGTH)]

ID_NUMBERS = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


class Craft(Model):
    """What all boats of a kind share."""

    strength: int = Field(ge=1, le=1000)
    speed: int = Field(ge=1, le=20)
    berths: Count
    armour: Count = 0
    guns: Count = 1


class Boat(Model):
    id: Word
    name: str
    kind: BoatKind
    numbers: tuple[int, int]
    carries: tuple[Word, ...] = ()
    lands_at: tuple[Word, ...] = Field(default=(), description="Where it may land its parties. Empty: anywhere.")
    torpedoes: Count = 0
    charge: bool = False
    wynn: bool = False

    @property
    def id_numbers(self) -> list[int]:
        first, last = self.numbers
        return [number for number in ID_NUMBERS if first <= number <= last]

    @model_validator(mode="after")
    def _numbers_can_be_rolled(self) -> Self:
        if not set(self.numbers) <= set(ID_NUMBERS) or not self.id_numbers:
            raise BadKey("numbers", "give the first and the last of its ID numbers as two dice show them: [11, 26]")
        return self


class Party(Model):
    name: str
    kind: CommandoKind
    strength: Strength
    ammo: Count = Field(description="An assault party's bursts of fire, or a demolition party's charges.")
    task: Word | None = None


class Gun(Model):
    name: str
    kind: GunKind
    at: Word
    colour: Word | None = None
    covers: tuple[Word, ...] = ()


class Target(Model):
    name: str
    at: Word
    points: Count
    charge: int = Field(default=0, ge=0, le=12, description="The highest Effects die with which a charge wrecks it.")
    torpedo: int = Field(default=0, ge=0, le=12, description="The same for a torpedo.")
    torpedo_from: Word | None = None
    vessel: bool = False

    @model_validator(mode="after")
    def _can_be_attacked(self) -> Self:
        if bool(self.torpedo) != bool(self.torpedo_from):
            raise BadKey("torpedo", "torpedo and torpedo_from go together: give both or neither")
        if not self.charge and not self.torpedo:
            raise BadKey("charge", "nothing can destroy this target: give it a charge or a torpedo number")
        return self
