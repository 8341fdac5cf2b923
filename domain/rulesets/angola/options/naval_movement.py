"""Naval transfer: any unit, from port to port."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.stacks import cannot_stand, relocate
from hotwash.domain.rulesets.angola.transport import Way

RULE = "naval-transfer"


def suppressed_port(front: Front, place: str) -> Objection | None:
    """A suppressed port is closed to both kinds of naval movement."""
    if place in front.ground.ports and front.suppressed(place):
        return Objection("port-capacity", f"The port of {front.name(place)} is suppressed.")
    return None


def cannot_start(front: Front, unit: Unit) -> Objection | None:
    return _closed(front, unit.at, "out")


def cannot_end(front: Front, unit: Unit, place: str) -> Objection | None:
    if place in front.ground.ports and place not in front.friends and place != front.ground.home[front.side]:
        return Objection(RULE, f"No friendly unit is in {front.name(place)}.")
    return _closed(front, place, "in") or cannot_stand(front, unit, place)


def _closed(front: Front, place: str, way: str) -> Objection | None:
    if place not in front.ground.ports:
        return Objection(RULE, f"{front.name(place)} is not a port.")
    if place in front.enemy_zones:
        return Objection(RULE, f"{front.name(place)} is in an enemy zone of control.")
    if front.state.markers.number(_last_used(place, way)) == front.state.turn:
        return Objection("port-capacity", f"{front.name(place)} has already had one unit {way} this turn.")
    return suppressed_port(front, place)


def carry(table: Game, front: Front, unit: Unit, place: str) -> None:
    origin = unit.at
    table.reveal(unit)
    relocate(table, unit, place, "sails to")
    table.cite("port-capacity")
    table.mark(_last_used(origin, "out"), table.state.turn)
    table.mark(_last_used(place, "in"), table.state.turn)


def _last_used(port: str, way: str) -> str:
    return f"_{port}-{way}"


WAY: Way = Way(
    "naval-movement", RULE, "Sail to another port", cannot_start, lambda f, _: f.ground.ports, cannot_end, carry
)
