"""What follows from an umpire's edit."""

from hotwash.domain import events as ev
from hotwash.domain.kit import GameOver
from hotwash.domain.rulesets.space_marines import counter
from hotwash.domain.rulesets.space_marines.units import AMBASSADOR, Game, ambassador_at
from hotwash.domain.rulesets.space_marines.victory import decided
from hotwash.domain.rulesets.space_marines.wounds import drop_everything, kill, wounds_left


def settle(table: Game) -> None:
    state = table.state
    for event in [event for event in table.events[table.step_start :] if event.cause == table.cause]:
        _follow_up(table, event)
    table.cite("damage")
    for unit in list(state.units.values()):
        if unit.kind in table.scenario.figures and (unit.strength < 1 or wounds_left(table, unit) < 1):
            kill(table, unit)
        elif unit.traits.flag("carrying") and (unit.place is None or unit.place != ambassador_at(table)):
            table.change(unit, carrying=None)
    if state.turn and not state.over and decided(table):
        raise GameOver


def _follow_up(table: Game, event: ev.Event) -> None:
    units = table.state.units
    if isinstance(event, ev.UnitRemoved):
        drop_everything(table, table.state.gone[event.unit])
    elif isinstance(event, ev.UnitMoved) and units[event.unit].traits.flag("carrying"):
        if event.place and AMBASSADOR in units and event.unit != AMBASSADOR:
            table.cite("carrying")
            table.move(units[AMBASSADOR], event.place, how="is carried to")
    elif isinstance(event, ev.MarkerChanged) and event.marker in (counter.PIPS, counter.EXTRA_WARRIORS):
        counter.reset(table)
    elif isinstance(event, ev.CasualtyChanged) and event.status == "wounded":
        unit = units.get(event.unit)
        if unit and unit.kind in table.scenario.figures and not unit.traits.number("wounds"):
            table.cite("damage")
            table.change(unit, wounds=1)
