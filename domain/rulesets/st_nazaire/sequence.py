"""The sequence of play, and what follows from an umpire's edit."""

from collections.abc import Callable

from hotwash.domain.kit import SETUP, State, following_phase
from hotwash.domain.rulesets.st_nazaire import bombing, second_destroyer
from hotwash.domain.rulesets.st_nazaire.activation import activation
from hotwash.domain.rulesets.st_nazaire.commando_movement import commando_movement
from hotwash.domain.rulesets.st_nazaire.demolition import demolition
from hotwash.domain.rulesets.st_nazaire.end_of_turn import end_of_turn
from hotwash.domain.rulesets.st_nazaire.fire import fire
from hotwash.domain.rulesets.st_nazaire.german_movement import german_movement
from hotwash.domain.rulesets.st_nazaire.losses import eliminate, write_off
from hotwash.domain.rulesets.st_nazaire.naval_attack import naval_attack
from hotwash.domain.rulesets.st_nazaire.naval_movement import naval_movement
from hotwash.domain.rulesets.st_nazaire.restoration import restore_and_illuminate
from hotwash.domain.rulesets.st_nazaire.scenario import RaidTable
from hotwash.domain.rulesets.st_nazaire.setup import lay_out
from hotwash.domain.rulesets.st_nazaire.targets import score_targets
from hotwash.domain.rulesets.st_nazaire.units import GERMAN, boats, once
from hotwash.domain.rulesets.st_nazaire.victory import note_passage, sail_home


def _set_up(table: RaidTable) -> None:
    if not (once(table, GERMAN, lay_out) or (table.scenario.second_destroyer and second_destroyer.load(table))):
        table.end_phase()


_PHASES: dict[str, Callable[[RaidTable], None]] = {
    SETUP: _set_up,
    "detection": bombing.detection,
    "restoration": restore_and_illuminate,
    "naval-attack": naval_attack,
    "naval-movement": naval_movement,
    "commando-movement": commando_movement,
    "bombing": bombing.bombs,
    "german-activation": activation,
    "german-movement": german_movement,
    "fire": fire,
    "demolition": demolition,
    "end-of-turn": end_of_turn,
}


def step(table: RaidTable) -> None:
    phase = table.state.phase
    if phase in ("restoration", "naval-attack") and not boats(table.state, table.scenario):
        table.end_phase()
    else:
        _PHASES[phase](table)


def next_phase(state: State) -> str | None:
    if state.phase == "detection" and not state.markers.flag("detected"):
        return "naval-movement"
    if state.phase == "commando-movement" and not bombing.bombs_falling(state):
        return "german-activation"
    return following_phase(state)


def settle(table: RaidTable) -> None:
    """Units with no strength go, passengers share their boat's fate, and the score follows the targets' markers."""
    state = table.state
    table.cite("losses")
    for unit in list(state.units.values()):
        if unit.in_play and unit.strength < 1:
            eliminate(table, unit)
    for party in [unit for unit in state.units.values() if "boat" in unit.traits]:
        if party.place is not None:
            table.change(party, boat=None, landed=True)
        elif party.traits.text("boat") in state.gone:
            write_off(table, party, "in-the-river", "lost with its boat")
    for boat in boats(state, table.scenario):
        note_passage(table, boat, [boat.at])
        if boat.place == table.scenario.map.open_sea:
            sail_home(table, boat)
    score_targets(table)
