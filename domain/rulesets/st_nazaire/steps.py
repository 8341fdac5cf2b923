"""Giving the next step of a phase to a side or a unit that has yet to act."""

from collections.abc import Callable, Iterable

from hotwash.domain.kit import Unit
from hotwash.domain.rulesets.st_nazaire.scenario import Game


def once(table: Game, actor: str, rule: Callable[[Game], None]) -> bool:
    """Make this the step in which a side does its part of the phase. False if it has already had that step."""
    if actor in table.state.acted:
        return False
    table.act(actor)
    rule(table)
    return True


def one_of(table: Game, units: Iterable[Unit], rule: Callable[[Game, Unit], None]) -> bool:
    """Give this step to the first of these units that has yet to act in the phase. False if there is none."""
    for unit in units:
        if unit.id not in table.state.acted:
            table.act(unit)
            rule(table, unit)
            return True
    return False
