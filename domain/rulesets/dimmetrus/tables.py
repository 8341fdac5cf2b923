"""The scenario's tables of numbers. The scenario file says what each means, and which are ours."""

from itertools import pairwise
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from hotwash.domain.kit import BadKey, Bands, Model

Card: TypeAlias = Annotated[int, Field(ge=1, le=6)]
D20: TypeAlias = Annotated[int, Field(ge=1, le=20)]
Inches: TypeAlias = Annotated[float, Field(ge=0, le=1000)]
Modifier: TypeAlias = Annotated[int, Field(ge=-9, le=9)]
Few: TypeAlias = Annotated[int, Field(ge=0, le=20)]
Score: TypeAlias = Annotated[int, Field(ge=-1000, le=1000)]
Some: TypeAlias = Annotated[int, Field(ge=1, le=20)]


class Movement(Model):
    inches: int = Field(ge=0, le=100)
    die: int = Field(ge=2, le=100)
    door: Inches
    window: Inches
    stairs: Inches
    climb: Inches
    highest_climb: Inches
    diagonal: float = Field(ge=1, le=2)
    room: Inches
    mouse_hole: Inches


class Range(Model):
    up_to: Inches
    need: D20


class Shooting(Model):
    same_room: D20
    ranges: tuple[Range, ...] = Field(min_length=1)
    light_cover: Modifier
    medium_cover: Modifier
    stray: Few
    wrecks_vehicle: Card
    blast_indoors: Some

    @model_validator(mode="after")
    def _ranges_rise(self) -> Self:
        if any(near.up_to >= far.up_to for near, far in pairwise(self.ranges)):
            raise BadKey("ranges", "each range must be longer than the one before")
        return self


class Weapon(Model):
    name: str = Field(min_length=1)
    range: Inches
    shots: Some
    modifier: Modifier = 0
    blast: Inches = 0


class Wounds(Model):
    light: D20
    serious: D20
    kevlar: int = Field(ge=2, le=7, description="At least 2, or an assault might never end. 7 never saves.")
    one_wound: Modifier
    two_wounds: Modifier
    fanatic: Modifier

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if self.serious < self.light:
            raise BadKey("serious", f"it cannot be less than light, which is {self.light}")
        return self

    @property
    def bands(self) -> Bands:
        return (self.light, "light"), (self.serious, "serious"), (self.serious + 1, "killed")


class Morale(Model):
    fanatic: Few
    fights_on: Few
    retreats: Few
    cornered_by: Few = Field(
        default=2, description="The soldiers in a room who cover all its ways out. With 0, no number of them can."
    )

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if not self.fanatic <= self.fights_on <= self.retreats:
            raise BadKey("fights_on", "it must lie between fanatic and retreats")
        return self

    @property
    def bands(self) -> Bands:
        rows = (self.fanatic, "fanatic"), (self.fights_on, "fights-on"), (self.retreats, "retreats")
        return *rows, (self.retreats + 1, "flees")


class Traps(Model):
    chance: int = Field(ge=0, le=100)
    per_civilian: int = Field(ge=1, le=100)
    burst: Inches


class Initiative(Model):
    coalition: Modifier
    insurgents: Modifier
    officer: Modifier


class Assault(Model):
    by_door: Some
    by_window: Some
    by_stairs: Some
    by_mouse_hole: Some
    surprise: int = Field(ge=0, le=6)
    surprise_stun: int = Field(ge=0, le=6)
    support: Inches
    firing_phases: Some
    free_capture: bool = Field(
        default=True, description="Whether seizing a man in the same room leaves the order free."
    )
    initiative: Initiative


class Near(Model):
    party: Inches
    guard: Inches


class Points(Model):
    building_held: Score
    vehicle_destroyed: Score
    building_recaptured: Score
    civilian_controlled: Score
    soldier_killed: Score
    soldier_wounded: Score
    soldier_captured: Score
    building_taken: Score
    civilian_saved: Score
    insurgent_hit: Score
    insurgent_captured: Score
    soldier_saved: Score


class Occupants(Model):
    """One row of the Random Occupation Chart."""

    insurgents: Few | Literal["1d6"] = 0
    rpgs: Few = 0
    machine_guns: Few = 0
    civilians: Few = 0
    prepared: bool = False
    trap: Literal["door", "window", "wire"] | None = None

    @model_validator(mode="after")
    def _weapons_have_men(self) -> Self:
        if self.rpgs + self.machine_guns > (6 if self.insurgents == "1d6" else self.insurgents):
            raise BadKey("insurgents", "there are too few to carry the RPGs and machine guns")
        return self

    def kinds(self, insurgents: int) -> list[str]:
        """The figures, when there are this many insurgents. RPGs are handed out first."""
        armed = ["rpg-gunner"] * self.rpgs + ["machine-gunner"] * self.machine_guns + ["insurgent"] * insurgents
        return armed[:insurgents] + ["civilian"] * self.civilians

    def describe(self) -> str:
        def some(number: int | str, thing: str) -> list[str]:
            return [f"{number} {thing}{'' if number == 1 else 's'}"] if number else []

        weapons = " and ".join(some(self.rpgs, "RPG") + some(self.machine_guns, "light machine gun"))
        extras = (f" with {weapons}" if weapons else "") + (" in prepared positions" if self.prepared else "")
        parts = [men + extras for men in some(self.insurgents, "insurgent")] + some(self.civilians, "civilian")
        if self.trap:
            parts.append("a trip wire" if self.trap == "wire" else f"a {self.trap} trap")
        return f"It holds {', and '.join(parts)}." if parts else "It is empty."
