"""The sequence of play: the fuse, morale, the Marines, reinforcements, the Bugs."""

from hotwash.domain.kit import SETUP, GameOver, by_phase
from hotwash.domain.rulesets.space_marines import direction, morale, orders, reinforcements, satchel, setup
from hotwash.domain.rulesets.space_marines.scenario import Game
from hotwash.domain.rulesets.space_marines.units import MARINES, marines
from hotwash.domain.rulesets.space_marines.victory import decided

FOR_THIS_TURN = ("covering", "_points", "_panicked", "_aim", "_acted", "_held")


def step(table: Game) -> None:
    begun = table.state.phase != SETUP
    _step_in_phase(table)
    if begun and decided(table):
        raise GameOver


def begin_turn(table: Game) -> None:
    acted = table.state.acted
    if table.state.markers.words("_blast"):
        satchel.blast(table)
    elif "fuse" not in acted and satchel.live_charge(table):
        table.act("fuse")
        satchel.burn_fuse(table)
    elif shaken := next(
        (unit for unit in marines(table) if unit.id not in acted and morale.nearby_warriors(table, unit)), None
    ):
        morale.morale_check(table, shaken)
    else:
        table.end_phase()


def end_turn(table: Game) -> None:
    """Points that were not spent are lost, and cover fire lapses."""
    table.cite("points")
    for unit in table.state.units_of(MARINES):
        table.change(unit, strength=None, name=None, **dict.fromkeys(FOR_THIS_TURN))


_step_in_phase = by_phase(
    {
        SETUP: setup.set_up,
        "start": begin_turn,
        "marines": orders.give_an_order,
        "reinforcements": reinforcements.reinforce,
        "bugs": direction.next_bug,
    }
)
