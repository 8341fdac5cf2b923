"""The sequence of play. Chit, movement, air and combat phases go round until the pool is empty."""

from collections.abc import Callable

from hotwash.domain.kit import SETUP, State, by_phase, following_phase
from hotwash.domain.rulesets.angola import chits, reinforcements, stacks
from hotwash.domain.rulesets.angola.air_missions import raid_one
from hotwash.domain.rulesets.angola.combat import attack_one
from hotwash.domain.rulesets.angola.front import suppression
from hotwash.domain.rulesets.angola.movement import move_one
from hotwash.domain.rulesets.angola.options import psywar
from hotwash.domain.rulesets.angola.pool import POOL
from hotwash.domain.rulesets.angola.refit import refit_one
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.setup import set_up
from hotwash.domain.rulesets.angola.sides import SIDES
from hotwash.domain.rulesets.angola.units import active_side
from hotwash.domain.rulesets.angola.victory import score_towns


def next_phase(state: State) -> str | None:
    if state.phase == "combat" and state.markers.words(POOL):
        return "chit"
    if state.phase == "operations" and "psywar" not in state.opening.options:
        return "chit"
    return following_phase(state)


def end_turn(table: Game) -> None:
    chits.activate(table, None)
    table.cite("suppression")
    for marker in [name for name in table.state.markers if name.startswith(suppression(""))]:
        table.mark(marker, None)
    stacks.tidy(table)
    score_towns(table)


def _reinforcements(table: Game) -> None:
    if name := reinforcements.due(table):
        table.act(name)
        reinforcements.reinforce(table, name, "reinforcements")
        return
    psywar.receive(table)
    reinforcements.roll_for_event(table)
    table.end_phase()


def _operations(table: Game) -> bool:
    side = next((side for side in SIDES if side not in table.state.acted), None)
    if side is None:
        return False
    table.act(side)
    if side == SIDES[0]:
        chits.fill_pool(table)
    chits.buy(table, side)
    return True


def _chit(table: Game) -> None:
    chits.draw(table)
    table.end_phase()


def _for_active_side(phase: Callable[[Game, str], bool]) -> Callable[[Game], bool]:
    """A phase that the activated side plays. It is skipped if no chit was drawn."""

    def play(table: Game) -> bool:
        side = active_side(table.state)
        return side is not None and phase(table, side)

    return play


step = by_phase(
    {
        SETUP: set_up,
        "reinforcements": _reinforcements,
        "operations": _operations,
        "psywar": psywar.step,
        "chit": _chit,
        "movement": _for_active_side(move_one),
        "air": _for_active_side(raid_one),
        "combat": _for_active_side(attack_one),
        "refit": refit_one,
    }
)
