"""Set-up: the scenario's units go on the map."""

from hotwash.domain.kit import PICTURE
from hotwash.domain.rulesets.freeform.scenario import Game


def set_up(table: Game) -> None:
    table.cite("place")
    for unit, force in table.scenario.units.items():
        place = force.place and table.scenario.board.find(force.place)
        traits = {**table.scenario.kinds[force.kind].traits, PICTURE: force.picture} if force.picture else None
        table.place(unit, force.side, force.kind, place, strength=force.strength, name=force.name, traits=traits)
    table.end_phase()
