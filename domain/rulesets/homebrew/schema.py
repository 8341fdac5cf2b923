"""The rules as a file writes them: phases, actions, movement and victory."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, TypeAlias, TypeVar

from pydantic import Field

from hotwash.domain.kit import Model, Word
from hotwash.domain.rulesets.homebrew.forces import WithStats
from hotwash.domain.rulesets.homebrew.language.dice import DiceFormula, dice_formula
from hotwash.domain.rulesets.homebrew.language.effects import Effect, effect
from hotwash.domain.rulesets.homebrew.language.formulas import LARGEST, Formula, Written, formula
from hotwash.domain.rulesets.homebrew.language.tables import PrintedTable, printed_table, result_key

T = TypeVar("T")
Texts: TypeAlias = str | tuple[str, ...]
Cost: TypeAlias = int | float | Literal["no"]

MOVE, EXIT = "move", "exit"
OTHER = "other"
"""In a terrain chart, every terrain or kind that is not named."""
MOST_LISTED = 50


def each(written: T | tuple[T, ...]) -> tuple[T, ...]:
    """A list of one may be written without its brackets."""
    return written if isinstance(written, tuple) else (written,)


class Phase(Model):
    name: str | None = None
    side: Word | tuple[Word, ...] = Field(default=(), description="Who acts in it, in order.")
    actions: tuple[Word, ...] | None = Field(default=None, description="What they may do, if not everything.")
    automatic: tuple[Word, ...] = Field(default=(), max_length=10, description="Rolled for each unit as it begins.")
    alternate: bool = Field(default=False, description="Whether the sides take turns, one order each.")
    first: Literal["winner", "loser"] | None = Field(default=None, description="Who begins, by the initiative.")
    orders: int | None = Field(default=None, ge=1, le=20, description="How many each unit may be given.")
    when: Written = True


class Modifier(Model):
    value: Written
    reason: str
    when: Written = True
    ask: bool = Field(default=False, description="Whether the players are asked if it applies.")
    chance: float = Field(default=0.5, ge=0, le=1, description="How often a bot that is asked says yes.")
    opposing: bool = Field(default=False, description="Whether it goes to the other side's dice.")


class Procedure(Model):
    """Dice, a table and what its results do."""

    name: str | None = None
    text: str = ""
    tells: str | None = None
    when: Written = True
    dice: str | None = Field(default=None, max_length=500)
    modifiers: tuple[Modifier, ...] = Field(default=(), max_length=MOST_LISTED)
    column: Written | None = None
    shifts: tuple[Modifier, ...] = Field(default=(), max_length=MOST_LISTED)
    table: str | None = None
    results: dict[str, Texts] = {}
    legend: dict[str, str] = Field(default={}, description="Each result in words.")
    effects: Texts = Field(default=(), description="What happens whatever the result, after the result's own.")

    @cached_property
    def thrown(self) -> DiceFormula | None:
        """A table with no dice is read with one d6."""
        written = self.dice or (self.table and "d6")
        return dice_formula(written) if written else None

    @cached_property
    def printed(self) -> PrintedTable | None:
        if self.table is None:
            return None
        return printed_table(self.table, self.column is not None, str(self.column).lower().startswith("odds"))

    @cached_property
    def outcomes(self) -> dict[str, tuple[Effect, ...]]:
        return {result_key(result): tuple(map(effect, each(does))) for result, does in self.results.items()}

    @cached_property
    def always(self) -> tuple[Effect, ...]:
        return tuple(map(effect, each(self.effects)))

    def effects_of(self, result: str) -> tuple[Effect, ...]:
        return self.outcomes.get(result_key(result), ()) + self.always

    def all_effects(self) -> list[Effect]:
        return [*(one for listed in self.outcomes.values() for one in listed), *self.always]

    def formulas(self) -> Iterator[Formula]:
        yield from self.thrown.formulas if self.thrown else ()
        yield from (formula(self.when), formula(self.column or 0))
        for modifier in self.modifiers + self.shifts:
            yield from (formula(modifier.value), formula(modifier.when))
        for one in self.all_effects():
            yield from (one.amount, one.when)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Every name that it uses, and everyone whom it affects."""
        used = [name for part in self.formulas() for name in part.names]
        return tuple(dict.fromkeys(used + [one.who for one in self.all_effects() if one.who]))


class Action(Procedure):
    """A procedure that a player orders."""

    by: Word | tuple[Word, ...] = Field(default=(), description="The kinds or sides that may, if not all.")
    target: Literal["enemy", "friend", "none"] | None = Field(default=None, description="Else as its formulas imply.")
    range: Written | None = None
    sight: bool = False
    together: bool | None = Field(default=None, description="Whether several may join in. Else as its formulas imply.")
    once: Literal["phase", "turn", "game"] | None = Field(default=None, description="How often a unit may do it.")
    target_once: bool = Field(default=False, description="Whether a unit can be its target only once in a phase.")

    def formulas(self) -> Iterator[Formula]:
        yield from super().formulas()
        yield formula(self.range or 0)


class Question(Model):
    """Something that only the real table knows."""

    text: str
    answers: tuple[Word, ...] = Field(default=(), description="With none, the answer is a number.")


class Doubt(Model):
    text: str
    readings: dict[Word, str] = Field(min_length=2)


class TerrainEffects(WithStats):
    cost: Cost | dict[Word, Cost] | None = None
    stop: bool = False
    blocks_sight: bool = False


class Movement(Model):
    text: str = ""
    allowance: Written = "unit.movement"
    when: Written = True
    at_least_one: bool = Field(default=True, description="Whether a unit can always go one place that it may enter.")
    stacking: int | None = Field(default=None, ge=1)
    size: Written = Field(default=1, description="What a unit counts towards stacking.")
    trapped: Literal["eliminate", "lose", "stay"] = Field(default="eliminate", description="If it cannot retreat.")
    automatic: tuple[Word, ...] = Field(default=(), max_length=10, description="Rolled for a unit that has moved.")
    reactions: tuple[Word, ...] = Field(default=(), max_length=10, description="What enemies may then do to it.")


class Zones(Model):
    """Zones of control."""

    text: str = ""
    exerted: Written = True
    stop: Written = True
    cost: Written = 0
    leave: Written = True
    zone_to_zone: Written = True
    block_retreat: Written = True


class Hold(Model):
    places: Texts
    points: int = Field(default=0, ge=-LARGEST, le=LARGEST, description="For each place, or with `all` for the lot.")
    side: Word | None = Field(default=None, description="Who can score it, if not everyone.")
    name: str | None = None
    all: bool = False
    every_turn: bool = False
    wins: bool = Field(default=False, description="Whether holding them all at the end of a turn wins outright.")


class Exit(Model):
    side: Word
    places: Texts
    points: Written = 1


class Victory(Model):
    text: str = ""
    hold: tuple[Hold, ...] = Field(default=(), max_length=MOST_LISTED)
    held: dict[Word, Texts] = Field(default={}, description="The places that each side holds at the start.")
    losses: Written = Field(default=0, description="Points for each step or man that the enemy loses.")
    eliminated: Written = Field(default=0, description="Points for each enemy unit that is eliminated.")
    exits: tuple[Exit, ...] = Field(default=(), max_length=MOST_LISTED)
    enough: int | None = Field(default=None, ge=1, description="Points that end the game at the end of a turn.")
    ends: Written = Field(default=False, description="The game ends as soon as this is true.")
    last_side_wins: bool = Field(default=True, description="If not, the points decide even when a side is wiped out.")
    ties: Word | None = Field(default=None, description="The side that wins when the points are level.")
