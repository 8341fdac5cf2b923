"""The sequence of play. Chit, movement, air and combat phases go round until the pool is empty."""

from collections.abc import Callable

from hotwash.domain.kit import SETUP, State, following_phase
from hotwash.domain.rulesets.angola import chits, reinforcements, stacks
from hotwash.domain.rulesets.angola.air_missions import raid_one
from hotwash.domain.rulesets.angola.combat import attack_one
from hotwash.domain.rulesets.angola.forces import FLYING
from hotwash.domain.rulesets.angola.front import Front, suppression, towns_of
from hotwash.domain.rulesets.angola.losses import eliminate
from hotwash.domain.rulesets.angola.movement import move_one
from hotwash.domain.rulesets.angola.options import psywar, wild_weasels
from hotwash.domain.rulesets.angola.pool import POOL, active_side
from hotwash.domain.rulesets.angola.refit import refit_one
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import SIDES
from hotwash.domain.rulesets.angola.victory import score_towns


def step(table: Game) -> None:
    phase = table.state.phase
    if phase in _PHASES:
        _PHASES[phase](table)
    elif side := active_side(table.state):
        _ACTIVATION[phase](table, side)
    else:
        table.end_phase()


def next_phase(state: State) -> str | None:
    if state.phase == "combat" and state.markers.words(POOL):
        return "chit"
    if state.phase == "operations" and "psywar" not in state.opening.options:
        return "chit"
    return following_phase(state)


def set_up(table: Game) -> None:
    scenario = table.scenario
    table.cite("set-up")
    for name, force in scenario.units.items():
        starts = force.at or (scenario.symbols[force.kind] in FLYING and not force.turn and not force.optional)
        if starts and name not in table.state.units:
            reinforcements.bring(table, name, scenario.place(force.at) if force.at else None)
    for side in SIDES:
        table.mark(towns_of(side), tuple(sorted(n for n, town in scenario.map.towns.items() if town.holder == side)))
    for holder, points in scenario.score.start.items():
        table.score(holder, points, "set-up", "Starting points")
    stacks.tidy(table)
    psywar.deploy(table)
    table.end_phase()


def end_turn(table: Game) -> None:
    chits.activate(table, None)
    table.cite("suppression")
    for marker in [name for name in table.state.markers if name.startswith(suppression(""))]:
        table.mark(marker, None)
    stacks.tidy(table)
    score_towns(table)


def settle(table: Game) -> None:
    """After an umpire's edit: spent units go, every stack has a top unit, and towns change hands."""
    for unit in [unit for unit in table.state.units.values() if not unit.strength]:
        eliminate(table, unit)
    for side in SIDES:
        for place, stack in sorted(Front(table.state, table.scenario, side).friends.items()):
            stacks.uncover(table, place, side)
            stacks.take_town(table, stack[0])
            for unit in stack:
                if unit.seen_by and wild_weasels.must_be_on_top(table, unit):
                    stacks.show(table, unit)


def _reinforcements(table: Game) -> None:
    if name := reinforcements.due(table):
        table.act(name)
        reinforcements.reinforce(table, name, "reinforcements")
        return
    psywar.receive(table)
    reinforcements.roll_for_event(table)
    table.end_phase()


def _operations(table: Game) -> None:
    side = next((side for side in SIDES if side not in table.state.acted), None)
    if side is None:
        table.end_phase()
        return
    table.act(side)
    if side == SIDES[0]:
        chits.fill_pool(table)
    chits.buy(table, side)


def _chit(table: Game) -> None:
    chits.draw(table)
    table.end_phase()


_PHASES: dict[str, Callable[[Game], None]] = {
    SETUP: set_up,
    "reinforcements": _reinforcements,
    "operations": _operations,
    "psywar": psywar.step,
    "chit": _chit,
    "refit": refit_one,
}
_ACTIVATION: dict[str, Callable[[Game, str], None]] = {"movement": move_one, "air": raid_one, "combat": attack_one}
