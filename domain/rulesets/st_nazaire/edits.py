"""What follows from an umpire's edit."""

from hotwash.domain.rulesets.st_nazaire.losses import eliminate, write_off
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.targets import score_targets
from hotwash.domain.rulesets.st_nazaire.units import boats
from hotwash.domain.rulesets.st_nazaire.victory import note_passage, sail_home


def settle(table: Game) -> None:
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
