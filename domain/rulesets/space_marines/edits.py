"""What follows from an umpire's edit."""

from hotwash.domain.kit import GameOver
from hotwash.domain.rulesets.space_marines import counter
from hotwash.domain.rulesets.space_marines.scenario import Game
from hotwash.domain.rulesets.space_marines.units import AMBASSADOR, ambassador_at
from hotwash.domain.rulesets.space_marines.victory import decided
from hotwash.domain.rulesets.space_marines.wounds import drop_everything, kill, wounds_left


def settle(table: Game) -> None:
    state = table.state
    for change, name in table.edited():
        _follow_up(table, change, name)
    table.cite("damage")
    for unit in list(state.units.values()):
        if unit.kind in table.scenario.figures and (unit.strength < 1 or wounds_left(table, unit) < 1):
            kill(table, unit)
        elif unit.traits.flag("carrying") and (unit.place is None or unit.place != ambassador_at(table)):
            table.change(unit, carrying=None)
    if state.turn and not state.over and decided(table):
        raise GameOver


def _follow_up(table: Game, change: str, name: str) -> None:
    state, units = table.state, table.state.units
    if change == "removed":
        drop_everything(table, state.gone[name])
    elif change == "moved" and units[name].traits.flag("carrying"):
        if units[name].place and AMBASSADOR in units and name != AMBASSADOR:
            table.cite("carrying")
            table.move(units[AMBASSADOR], units[name].place, how="is carried to")
    elif change == "marker" and name in (counter.PIPS, counter.EXTRA_WARRIORS):
        counter.reset(table)
    elif change == "casualty" and state.casualties[name].status == "wounded":
        unit = units.get(state.casualties[name].unit)
        if unit and unit.kind in table.scenario.figures and not unit.traits.number("wounds"):
            table.cite("damage")
            table.change(unit, wounds=1)
