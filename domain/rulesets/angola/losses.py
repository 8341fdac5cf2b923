"""Losses, and where eliminated units go."""

from collections.abc import Sequence

from hotwash.domain.kit import Unit, procedure
from hotwash.domain.rulesets.angola.forces import FLYING
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.prompts import pick_unit
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import ENEMY
from hotwash.domain.rulesets.angola.stacks import uncover

DEAD_PILE, REFIT_BOX = "destroyed", "broken and sent to refit"
"""The fates of eliminated units, which say what box each is in."""


@procedure
def take_losses(table: Game, units: Sequence[Unit], points: int, hit_by: Unit) -> None:
    """The owner takes each point from a unit of his choice. A base is hit last."""
    for _ in range(points):
        left = [unit for unit in units if unit.in_play]
        troops = [unit for unit in left if table.scenario.symbols[unit.kind] != "base"]
        if left:
            prompt = "Which of your units loses a point of strength?"
            lose(table, pick_unit(table, "losses", left[0].side, "loss", prompt, troops or left), 1, hit_by)


@procedure
def lose(table: Game, unit: Unit, points: int, hit_by: Unit) -> None:
    table.cite("losses")
    table.reveal(unit)
    if points := min(points, unit.strength):
        # A point of strength is hundreds of men, so it leaves no token on the map.
        table.casualty(unit, "lost", men=points, hit_by=hit_by, lies=False)
        table.score(ENEMY[unit.side], points * table.scenario.score.loss, "losses", "Enemy losses", unit=unit.id)
    if not unit.strength:
        eliminate(table, unit)


def eliminate(table: Game, unit: Unit) -> None:
    """Troops who fall within reach of a base can be rebuilt. All else goes to the dead pile."""
    place, symbol = unit.place, table.scenario.symbols[unit.kind]
    troops = symbol != "base" and symbol not in FLYING
    saved = place and troops and Front(table.state, table.scenario, unit.side).supporting(place)
    table.cite("losses")
    table.reveal(unit)
    table.remove(unit, REFIT_BOX if saved else DEAD_PILE)
    if place:
        uncover(table, place, unit.side)
