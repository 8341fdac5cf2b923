"""Where the sensible bot wants each unit to be, judged from its side's view alone."""

import math
from collections.abc import Iterable

from hotwash.domain.kit import Unit
from hotwash.domain.rulesets.angola.front import Front

THREAT_HEXES = 3
"""An enemy this near a town is a reason to garrison it."""
ODDS = 1.5
"""The worst odds at which it attacks."""


def defence(front: Front, place: str) -> float:
    """A guess at an enemy stack's strength. One that stands on a base tends to hide more than it shows."""
    shown = front.enemies.get(place, ())
    troops = [unit for unit in shown if front.symbols[unit.kind] != "base"]
    hidden = 0 if len(troops) != 1 else troops[0].strength * (0.7 if len(shown) > 1 else 0.3)
    return sum(unit.strength for unit in shown) + hidden


def odds(front: Front, place: str) -> float:
    """The odds that the activated units next to an enemy hex would have."""
    near = (unit for there in front.ground.adjacent[place] for unit in front.friends.get(there, ()))
    attack = sum(unit.strength for unit in near if front.is_active(unit) and front.symbols[unit.kind] != "base")
    return attack / max(defence(front, place), 1)


def on_guard(front: Front, unit: Unit) -> bool:
    """Bases stay put, and so does the last defender of a port or of a threatened town."""
    if front.symbols[unit.kind] == "base":
        return True
    town = front.ground.towns.get(unit.at)
    if town is None or not front.scenario.map.towns[town].points:
        return False
    troops = [other for other in front.friends[unit.at] if front.symbols[other.kind] != "base"]
    if front.symbols[unit.kind] == "air-defence" and _threatened(front, unit.at):
        return True
    guards = [other for other in troops if front.symbols[other.kind] != "air-defence"]
    weakest = min(guards, key=lambda other: (other.strength, other.id), default=None)
    return unit is weakest and (unit.at in front.ground.ports or _threatened(front, unit.at))


def goal(front: Front, unit: Unit, start: str) -> str | None:
    """The town that is best worth this unit's march: the enemy's, or an empty one of its own that is in danger."""
    best: tuple[float, str | None] = (math.inf, None)
    marches = front.ground.marches(start)
    force = max(sum(other.strength for other in front.friends.get(start, ())), unit.strength)
    for town in front.scenario.map.towns.values():
        if not town.points or town.hex not in marches:
            continue
        if not front.holds(town.hex):
            cost = marches[town.hex] + 2 + 4 * defence(front, town.hex) / force
        elif marches[town.hex] <= 8 and _undefended(front, town.hex) and _threatened(front, town.hex):
            cost = marches[town.hex] + 2
        else:
            continue
        if cost / math.sqrt(town.points) < best[0]:
            best = (cost / math.sqrt(town.points), town.hex)
    return best[1]


def best_place(front: Front, unit: Unit, places: Iterable[str]) -> str:
    """The place nearest its goal, but not one where it would stand alone beside a much stronger enemy."""
    aim = goal(front, unit, unit.at)
    marches = front.ground.marches(aim) if aim else {}

    def cost(place: str) -> float:
        distance = marches.get(place, 99)
        if place not in front.enemy_zones or place == aim:
            return distance
        force = unit.strength + sum(other.strength for other in front.friends.get(place, ()) if other is not unit)
        foes = [there for there in front.ground.adjacent[place] if there in front.enemies]
        return distance + (3 if max(defence(front, there) for there in foes) > 2 * force else -1)

    return min(places, key=cost)


def best_start(front: Front, unit: Unit, places: Iterable[str]) -> str:
    """For an arrival or a long journey: the place from which the unit has the shortest way to a goal."""
    return min(places, key=lambda place: way_to_go(front, unit, place))


def way_to_go(front: Front, unit: Unit, place: str) -> float:
    aim = goal(front, unit, place)
    return front.ground.marches(place)[aim] if aim else math.inf


def _threatened(front: Front, place: str) -> bool:
    return not front.ground.within(place, THREAT_HEXES).isdisjoint(front.enemies)


def _undefended(front: Front, place: str) -> bool:
    return all(front.symbols[unit.kind] == "base" for unit in front.friends.get(place, ()))
