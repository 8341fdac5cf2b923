"""The turn sequence: US teams, militia, US support, militia reinforcements."""

from typing import Final

from hotwash.domain.kit import SETUP, GameOver, by_phase
from hotwash.domain.rulesets.gothic_serpent import (
    convoy,
    crash,
    creed,
    medic,
    militia,
    orders,
    reinforcements,
    running,
    setup,
    support,
)
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.units import any_on_the_ground


def step(table: Game) -> None:
    state = table.state
    if hit := medic.untreated(state):
        medic.treat(table, hit)
    elif state.phase != SETUP and not any_on_the_ground(state):
        table.apply("end-of-play", "no-teams", "No US team is left on the ground.")
        raise GameOver
    else:
        _phase_step(table)


def _support_acts(table: Game) -> bool:
    return support.helicopters_act(table) or convoy.convoy_acts(table) or crash.crash_or_rescue(table)


_phase_step: Final = by_phase(
    {
        SETUP: setup.set_up,
        "us": orders.us_teams_act,
        "militia": militia.militia_act,
        "support": _support_acts,
        "reinforcements": reinforcements.reinforce,
    }
)


def end_turn(table: Game) -> None:
    creed.note_unattended(table)
    militia.disperse(table)
    running.stop_running(table)
    table.cite("reinforcements")
    table.mark(reinforcements.FIRED, None)
