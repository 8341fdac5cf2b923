"""What follows from an umpire's edit."""

from hotwash.domain.rulesets.gothic_serpent import carrying, medic, victory
from hotwash.domain.rulesets.gothic_serpent.scenario import Game


def settle(table: Game) -> None:
    """Nobody rides in or is carried by what is not there, and the score follows."""
    state = table.state
    untreated = {casualty.unit for casualty in medic.untreated(state)}
    for unit in [*state.units.values(), *state.gone.values()]:
        if unit.id not in untreated:
            carrying.update_load(table, unit)
    carrying.put_down_stranded_riders(table)
    for casualty in list(state.casualties.values()):
        victory.account_for(table, casualty)
