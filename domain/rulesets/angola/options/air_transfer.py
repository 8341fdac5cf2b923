"""Air transfer: one unit a phase, from airfield to airfield. It is never intercepted."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.angola.air_combat import turned_back
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.pool import AIR_TRANSFER
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.stacks import cannot_stand, relocate
from hotwash.domain.rulesets.angola.transport import Way

RULE = "air-transfer"


def cannot_start(front: Front, unit: Unit) -> Objection | None:
    if unit.traits.number("movement") < 1:
        return Objection(RULE, f"{unit.name} has no movement allowance, so it cannot be flown.")
    if front.state.markers.flag(AIR_TRANSFER):
        return Objection(RULE, "There has already been an air transfer in this phase.")
    return _closed(front, unit.at)


def cannot_end(front: Front, unit: Unit, place: str) -> Objection | None:
    return _closed(front, place) or cannot_stand(front, unit, place)


def _closed(front: Front, place: str) -> Objection | None:
    if place not in front.ground.airfields:
        cause = "has no airfield"
    elif place not in front.bases:
        cause = "has no friendly base"
    elif front.besieged(place):
        cause = "is besieged"
    elif front.suppressed(place):
        return Objection("suppression", f"{front.name(place)} is suppressed, which closes its airfield.")
    elif place in front.known_air_defence:
        cause = "is in an enemy air defence zone"
    else:
        return None
    return Objection(RULE, f"{front.name(place)} {cause}.")


def carry(table: Game, front: Front, unit: Unit, place: str) -> None:
    if turned_back(table, unit, place):
        return
    table.reveal(unit)
    table.mark(AIR_TRANSFER, True)
    relocate(table, unit, place, "is flown to")


WAY: Way = Way(RULE, RULE, "Fly to another airfield", cannot_start, lambda f, _: f.ground.airfields, cannot_end, carry)
