"""The roll that decides which side goes first in a turn."""

from hotwash.domain.kit import Dice, State, procedure
from hotwash.domain.rulesets.homebrew.gamefile import INITIATIVE, Game
from hotwash.domain.rulesets.homebrew.schema import Phase

MOST_TIES = 20
"""After so many, the first of the tied sides has it."""


@procedure
def roll(table: Game, dice: Dice) -> None:
    """The sides that tie for the highest total roll again."""
    sides = list(table.scenario.sides)
    for _ in range(MOST_TIES):
        if len(sides) > 1:
            totals = {side: table.roll_dice(INITIATIVE, side, dice).total for side in sides}
            sides = [side for side in sides if totals[side] == max(totals.values())]
    table.apply(INITIATIVE, "won", f"{table.scenario.named_sides[sides[0]].name} has the initiative.")
    table.mark(f"_{INITIATIVE}", sides[0])


def holder(state: State) -> str:
    return state.markers.text(f"_{INITIATIVE}")


def in_order(state: State, phase: Phase, sides: list[str]) -> list[str]:
    if not phase.first:
        return sides
    return sorted(sides, key=lambda side: (side == holder(state)) != (phase.first == "winner"))
