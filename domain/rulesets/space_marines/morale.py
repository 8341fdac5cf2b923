"""Morale: a Warrior close by may panic a Marine into wasting his turn on a snap shot."""

from collections.abc import Callable

from hotwash.domain.kit import Unit, banded
from hotwash.domain.rulesets.space_marines.fire import attack, needs, out_of_ammo
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.units import WARRIOR, aboard, bugs, exposed


def nearby_warriors(view: GameView, marine: Unit) -> list[Unit]:
    """The Warriors near enough to shake a Marine, nearest first."""
    if marine.place is None:
        return []
    ranges, limit = view.scenario.board.distances(marine.place), view.scenario.bugs.scare_range
    near = [bug for bug in bugs(view, WARRIOR) if ranges.get(bug.at, limit + 1) <= limit and exposed(view, bug)]
    return sorted(near, key=lambda bug: ranges[bug.at])


def morale_check(table: Game, marine: Unit) -> None:
    table.act(marine)
    if marine.traits.flag("carrying") or aboard(table, marine):
        busy = "is safe in the APC" if aboard(table, marine) else "has the Ambassador to think of"
        table.apply("steady", "no-roll", f"{marine.name} {busy}, and keeps his head.", unit=marine)
        return
    for rolled, warrior in enumerate(nearby_warriors(table, marine)):
        if rolled and table.reading("morale-rolls") == "once":
            return
        rows, explain = banded(table.scenario.charts.morale), _explain_nerve(table, marine, warrior)
        roll = table.roll("morale", marine, against=warrior, bands=rows, explain=explain)
        if roll.result == "freaks-out":
            freak_out(table, marine, warrior)
            return


def _explain_nerve(view: GameView, marine: Unit, warrior: Unit) -> Callable[[str], str]:
    spaces, limit = view.scenario.ground.range(marine.at, warrior.at), view.scenario.bugs.scare_range
    facts = f"{warrior.name} is at range {spaces}, and any Warrior within {limit} forces the roll"
    return lambda result: (
        f"{facts}. He {'freaks out, and fires at it' if result == 'freaks-out' else 'holds his nerve'}."
    )


def freak_out(table: Game, marine: Unit, warrior: Unit) -> None:
    table.change(marine, _panicked=True)
    if out_of_ammo(table, marine) or needs(table, marine, warrior.at) is None:
        lack = "no ammo" if out_of_ammo(table, marine) else f"no line of fire to {warrior.name}"
        table.apply("steady", "no-shot", f"{marine.name} has {lack}, and loses his turn all the same.", unit=marine)
    else:
        attack(table, marine, warrior)
