"""Set-up: the scenario's units go on the map."""

from hotwash.domain.rulesets.freeform.scenario import Game


def set_up(table: Game) -> None:
    table.cite("place")
    for unit, force in table.scenario.units.items():
        table.place(unit, force.side, force.kind, force.place, strength=force.strength, name=force.name)
    table.end_phase()
