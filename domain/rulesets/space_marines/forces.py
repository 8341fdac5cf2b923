"""The forces as a scenario lists them: the Marines, the Bugs, the Ambassador and the APC."""

from pydantic import Field

from hotwash.domain.kit import Model, Symbol, Word
from hotwash.domain.rulesets.space_marines.tables import Allowance, Few, Points


class Figure(Model):
    name: str
    symbol: Symbol
    label: str | None = Field(default=None, description="What its counter says, if its name is too long.")
    points: Allowance
    toughness: int = Field(ge=1, description="Each full multiple of this in a damage roll is a wound.")
    wounds: int = Field(ge=1, description="The wounds that kill it.")
    weapon: Word


class Marine(Figure):
    count: Few = 1


class Bugs(Model):
    warrior: Figure
    shooter: Figure
    most_shooters: Few
    shooter_from: int = Field(ge=1, description="The smallest reinforcement that includes a Shooter.")
    counter: int = Field(ge=2, description="The pip at which the counter adds a Warrior.")
    scare_range: Few
    fair_shot: int = Field(description="A Shooter left to itself picks the carrier when it needs no more than this.")
    ambassador_first: bool = Field(
        default=True, description="Whether a Warrior prefers the Ambassador to a Marine who is no closer, or rolls."
    )


class Ambassador(Model):
    points: Allowance
    pick_up: Points
    carry: Points


class Apc(Model):
    space: Word
    crew: Few
    wound_rolls: Few = Field(description="The extra wound rolls for each Marine who starts aboard.")
    weapon: Word
