"""A Black Hawk goes down, and the rescue team ropes in. Only a scenario with a crash has this."""

from hotwash.domain.rulesets.gothic_serpent import medic, reinforcements
from hotwash.domain.rulesets.gothic_serpent.scenario import RESERVE, Game
from hotwash.domain.rulesets.gothic_serpent.tables import Crash
from hotwash.domain.rulesets.gothic_serpent.units import US

SITE = "crash-site"


def crash_or_rescue(table: Game) -> bool:
    """Bring down the Black Hawk or rope in the rescue, if either is due. Return whether one was."""
    state, crash = table.state, table.scenario.crash
    if crash is None or state.turn < crash.turn:
        return False
    if not state.anyone(f"{crash.helicopter}-crew"):
        _go_down(table, crash)
    elif state.turn >= crash.rescue_turn and not state.markers.flag("_roped-in"):
        _rope_in(table, crash)
    else:
        return False
    return True


def _go_down(table: Game, crash: Crash) -> None:
    table.act("_crash")
    table.apply("crash", "down", f"An RPG brings down a Black Hawk on {table.scenario.board.name(crash.at)}.")
    if helicopter := table.state.units.get(crash.helicopter):
        table.remove(helicopter, "shot down")
    table.mark(SITE, True, place=crash.at)
    crew = table.place(f"{crash.helicopter}-crew", US, "aircrew", crash.at, strength=crash.crew)
    reinforcements.raise_alarm(table, table.scenario.reinforcements.crash, "Crowds make for the wreck")
    medic.take_casualties(table, crew, crew.strength, weapon="the crash")


def _rope_in(table: Game, crash: Crash) -> None:
    table.cite("crash")
    table.mark("_roped-in", True)
    for name, team in table.scenario.teams.items():
        if team.at == RESERVE and (unit := table.state.units.get(name)) and unit.place is None:
            table.move(unit, crash.at, how="ropes down into")
