"""Running: a unit that goes from street to street is running until the turn ends."""

from hotwash.domain.kit import Unit, procedure
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.sight import stop_hiding


@procedure
def go(table: Game, unit: Unit, place: str, how: str) -> None:
    """Any move on the ground, by choice or not. Those in the unit's care go with it."""
    streets = table.scenario.city.streets
    runs = unit.place in streets and place in streets
    table.move(unit, place, how=how)
    stop_hiding(table, unit)
    if runs:
        table.cite("running")
        table.change(unit, running=True)


def stop_running(table: Game) -> None:
    table.cite("running")
    for unit in table.state.units.values():
        if "running" in unit.traits:
            table.change(unit, running=None)
