"""The normal consequences of whatever the umpire has changed."""

from hotwash.domain.rulesets.dimmetrus.captives import drop_prisoners
from hotwash.domain.rulesets.dimmetrus.hiding import spot
from hotwash.domain.rulesets.dimmetrus.morale import record_of
from hotwash.domain.rulesets.dimmetrus.points import rescore
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.wounds import FATES, LIGHT_WOUNDS, wreck


def settle(table: Game) -> None:
    state, footprints = table.state, table.scenario.ground.footprints
    table.cite("wound")
    for casualty in list(state.casualties.values()):
        figure = state.units.get(casualty.unit)
        if figure and (casualty.status in LIGHT_WOUNDS or casualty.status == "unhurt"):
            table.change(figure, _wounds=LIGHT_WOUNDS.get(casualty.status))
        if casualty.carrier and (carrier := state.gone.get(casualty.carrier)):
            drop_prisoners(table, carrier)
        rescore(table, state.casualties[casualty.id])
    for figure in list(state.units.values()):
        if figure.strength == 0 and figure.kind == "humvee":
            wreck(table, figure)
        elif figure.strength == 0:
            drop_prisoners(table, figure)
            record = record_of(state, figure)
            table.remove(figure, FATES.get(record.status if record else "", FATES["serious"]))
        elif figure.place in footprints:
            table.cite("paths")
            table.move(figure, footprints[figure.at].id)
    spot(table)
