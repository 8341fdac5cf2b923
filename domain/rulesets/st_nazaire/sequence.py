"""The sequence of play."""

from collections.abc import Callable

from hotwash.domain.kit import SETUP, State, by_phase, following_phase
from hotwash.domain.rulesets.st_nazaire import bombing
from hotwash.domain.rulesets.st_nazaire.activation import activation
from hotwash.domain.rulesets.st_nazaire.demolition import demolition
from hotwash.domain.rulesets.st_nazaire.end_of_turn import end_of_turn
from hotwash.domain.rulesets.st_nazaire.fire import fire
from hotwash.domain.rulesets.st_nazaire.german_movement import german_movement
from hotwash.domain.rulesets.st_nazaire.naval_attack import naval_attack
from hotwash.domain.rulesets.st_nazaire.orders import commando_movement, naval_movement
from hotwash.domain.rulesets.st_nazaire.restoration import restore_and_illuminate
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.setup import set_up
from hotwash.domain.rulesets.st_nazaire.units import boats


def _while_boats_remain(phase: Callable[[Game], bool | None]) -> Callable[[Game], bool | None]:
    """A phase that is skipped once no boat is on the river."""
    return lambda table: phase(table) if boats(table.state, table.scenario) else False


step = by_phase(
    {
        SETUP: set_up,
        "detection": bombing.detection,
        "restoration": _while_boats_remain(restore_and_illuminate),
        "naval-attack": _while_boats_remain(naval_attack),
        "naval-movement": naval_movement,
        "commando-movement": commando_movement,
        "bombing": bombing.bombs,
        "german-activation": activation,
        "german-movement": german_movement,
        "fire": fire,
        "demolition": demolition,
        "end-of-turn": end_of_turn,
    }
)


def next_phase(state: State) -> str | None:
    if state.phase == "detection" and not state.markers.flag("detected"):
        return "naval-movement"
    if state.phase == "commando-movement" and not bombing.bombs_falling(state):
        return "german-activation"
    return following_phase(state)
