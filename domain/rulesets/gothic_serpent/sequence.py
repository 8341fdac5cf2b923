"""The turn sequence: US teams, militia, US support, militia reinforcements."""

from hotwash.domain.kit import GameOver
from hotwash.domain.rulesets.gothic_serpent import (
    carrying,
    convoy,
    crash,
    medic,
    militia,
    orders,
    reinforcements,
    setup,
    support,
    victory,
)
from hotwash.domain.rulesets.gothic_serpent.scenario import RaidTable
from hotwash.domain.rulesets.gothic_serpent.units import any_on_the_ground


def step(table: RaidTable) -> None:
    state = table.state
    if owed := medic.owed(state):
        medic.treat(table, owed)
    elif state.phase == "setup":
        setup.set_up(table)
    elif not any_on_the_ground(state):
        table.apply("end-of-play", "no-teams", "No US team is left on the ground.")
        raise GameOver
    elif not _PHASES[state.phase](table):
        table.end_phase()


def _support_acts(table: RaidTable) -> bool:
    return support.helicopters_act(table) or convoy.convoy_acts(table) or crash.unfolds(table)


_PHASES = {
    "us": orders.us_teams_act,
    "militia": militia.militia_act,
    "support": _support_acts,
    "reinforcements": reinforcements.reinforce,
}
"""Each does the next thing in its phase, and says whether there was anything to do."""


def end_turn(table: RaidTable) -> None:
    militia.disperse(table)
    table.cite("running")
    for unit in table.state.units.values():
        if "running" in unit.traits:
            table.change(unit, running=None)
    table.cite("reinforcements")
    table.mark(reinforcements.FIRED, None)


def settle(table: RaidTable) -> None:
    """After an umpire's edit, nobody rides in or is carried by what is not there, and the score follows."""
    state = table.state
    untreated = {casualty.unit for casualty in medic.owed(state)}
    for unit in [*state.units.values(), *state.gone.values()]:
        if unit.id not in untreated:
            carrying.take_stock(table, unit)
    convoy.put_down_stranded_riders(table)
    for casualty in list(state.casualties.values()):
        victory.account_for(table, casualty)
