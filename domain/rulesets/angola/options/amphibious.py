"""Amphibious warfare: landings by marines and special forces, and what the amphibious symbol allows."""

import math
from collections.abc import Iterable

from hotwash.domain.kit import Objection, Unit, procedure
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.options.naval_movement import suppressed_port
from hotwash.domain.rulesets.angola.pool import LANDED
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.stacks import cannot_stand, relocate
from hotwash.domain.rulesets.angola.transport import Way

OPTION, RULE = "amphibious", "amphibious-assault"
RANGE = 10


def cannot_start(front: Front, unit: Unit) -> Objection | None:
    if front.symbols[unit.kind] not in ("marine", "special-forces"):
        return Objection(RULE, "Only marines and special forces make amphibious moves.")
    if front.state.markers.flag(LANDED):
        return Objection(RULE, "There has already been an amphibious move in this activation.")
    if unit.at not in front.ground.ports and unit.at not in front.ground.coast:
        return Objection(RULE, f"{unit.name} is not in a port or on the coast.")
    return suppressed_port(front, unit.at)


def cannot_end(front: Front, unit: Unit, place: str) -> Objection | None:
    objection = _no_passage(front, unit.at, place)
    if objection is None:
        return cannot_stand(front, unit, place)
    if _no_passage(front, unit.at, place, limit=math.inf) or cannot_stand(front, unit, place):
        return objection
    return None if place in unit.allowed else objection.unless_allowed(unit, place)


def _no_passage(front: Front, start: str, end: str, limit: float = RANGE) -> Objection | None:
    ground = front.ground
    if end not in ground.ports and end not in ground.coast:
        return Objection(RULE, f"{front.name(end)} is not a port or a coastal hex, and the move must end ashore.")
    if start not in ground.ports and not (end in ground.ports and front.holds(end)):
        return Objection(RULE, "A move from an open coast must end in a friendly port.")
    if (hexes := ground.voyage(start, end)) > limit:
        return Objection(RULE, f"{front.name(end)} is {hexes:.0f} hexes away, and the limit is {RANGE}.")
    return suppressed_port(front, start) or suppressed_port(front, end)


def carry(table: Game, front: Front, unit: Unit, place: str) -> None:
    table.reveal(unit)
    table.mark(LANDED, unit.id)
    relocate(table, unit, place, "lands from the sea at")


@procedure
def supported(table: Game, attacker: Unit) -> bool:
    """A unit that has just landed attacks as if a base supported it."""
    if table.state.markers.text(LANDED) != attacker.id:
        return False
    table.apply("amphibious-support", "supported", f"{attacker.name} is supported from the sea.", unit=attacker)
    return True


def is_amphibious(front: Front, unit: Unit) -> bool:
    """Whether a unit has the amphibious symbol, and the symbol counts in this game."""
    return unit.traits.flag("amphibious") and front.option(OPTION)


def cite_water(table: Game, steps: Iterable[tuple[str, str]]) -> None:
    """Cite the rule that made this march possible, or cheaper than it is for others."""
    ground = table.scenario.ground
    for here, there in steps:
        if there not in ground.on_foot.steps[here]:
            table.cite("amphibious-sea")
            return
        if ground.amphibious.steps[here][there] < ground.on_foot.steps[here][there]:
            table.cite("amphibious-rivers")


def beaches(front: Front, unit: Unit) -> set[str]:
    """Where a reinforcement with the symbol could land from a friendly port."""
    if not is_amphibious(front, unit):
        return set()
    ports = [port for port in front.ground.ports if front.holds(port)]
    return {place for place in front.ground.coast if any(not _no_passage(front, port, place) for port in ports)}


def _places(front: Front, _: Unit) -> Iterable[str]:
    return (*front.ground.coast, *front.ground.boxes)


WAY: Way = Way(OPTION, RULE, "Make an amphibious move", cannot_start, _places, cannot_end, carry)
