"""Where the sensible bot wants each boat and each party to be."""

import math
from collections.abc import Sequence

from hotwash.domain.kit import State, Unit
from hotwash.domain.rulesets.st_nazaire.demolition import standing_sites
from hotwash.domain.rulesets.st_nazaire.options import locks
from hotwash.domain.rulesets.st_nazaire.scenario import Raid
from hotwash.domain.rulesets.st_nazaire.torpedoes import in_reach
from hotwash.domain.rulesets.st_nazaire.units import (
    ammo,
    ashore,
    boats,
    free_berths,
    has_charge,
    is_wynn,
    on_land,
    passengers,
    yet_to_land,
)
from hotwash.domain.rulesets.st_nazaire.victory import went_in

TURNS_TO_WITHDRAW = 4
"""Parties give up their targets when no more turns than this are left: two to reach a boat, and two to sail."""

DETOUR = 4
"""The points that a target must be worth for each movement factor between it and a party that has done its task."""


def destination(view: State, raid: Raid, boat: Unit) -> str:
    """The zone that a boat wants to be in."""
    harbour, left = raid.map, raid.turns - view.turn
    if has_charge(raid, boat) and not locks.caisson_open(view):
        return harbour.landings[raid.targets[raid.locks.caisson].at]
    if left * raid.crafts[boat.kind].speed < raid.ground.by_water.ways_from(boat.at).costs[harbour.open_sea]:
        return harbour.open_sea
    if yet_to_land(view, boat):
        fit = boat.strength > 1 and left >= 2 * TURNS_TO_WITHDRAW
        return harbour.landings[landing_place(view, raid, boat, list(harbour.landings))] if fit else harbour.open_sea
    if boat.traits.number("torpedoes") > 0 and (zone := _torpedo_zone(view, raid, boat)):
        return zone
    if not went_in(boat) and boat.strength > 1 and boat.place not in harbour.landings.values():
        return min(harbour.landings.values(), key=raid.ground.by_water.ways_from(boat.at).costs.__getitem__)
    return boat.at if _needed(view, raid, boat) else harbour.open_sea


def _torpedo_zone(view: State, raid: Raid, boat: Unit) -> str | None:
    zones = [boat.at]
    if is_wynn(raid, boat):
        gates = ((raid.locks.basin, "lock"), (raid.locks.dock, "caisson"))
        zones = [*(water for water, gate in gates if view.markers.get(gate) == "open"), raid.locks.zone]
        zones = [boat.at] if boat.at in zones[:-1] else zones
    return next((zone for zone in zones if in_reach(view, raid, zone)), None)


def _needed(view: State, raid: Raid, boat: Unit) -> bool:
    """Whether the parties ashore need this boat's berths, once the sounder boats' are counted."""
    if boat.place not in raid.map.landings.values() or free_berths(view, raid, boat) < 1:
        return False
    if boat.kind != "destroyer" and (boat.strength < 2 or passengers(view, boat)):
        return False
    sounder = [other for other in boats(view, raid) if (other.strength, other.id) > (boat.strength, boat.id)]
    berths = sum(raid.crafts[other.kind].berths for other in sounder if other.place == boat.place)
    return berths < len(ashore(view, raid))


def landing_place(view: State, raid: Raid, boat: Unit, options: Sequence[str]) -> str:
    """The landing place nearest to the first party's task."""
    allowed = raid.fleet[boat.id].lands_at if boat.id in raid.fleet else ()
    areas = [area for area in options if area in allowed] or options
    task = raid.targets.get(yet_to_land(view, boat)[0].traits.text("task"))
    return min(areas, key=lambda area: raid.ground.roads(area).costs.get(task.at, 0) if task else 0)


def objective(view: State, raid: Raid, party: Unit) -> str | None:
    """The area that a party is making for, or None when it is time to go."""
    if raid.turns - view.turn <= TURNS_TO_WITHDRAW or ammo(party) < 1:
        return None
    costs = raid.ground.roads(party.at).costs
    if party.kind == "assault":
        wards = sorted(on_land(view, raid, "demolition"), key=lambda ward: costs.get(ward.at, math.inf))
        return wards[0].at if wards and objective(view, raid, wards[0]) else None
    sites = standing_sites(view, raid)
    if not locks.caisson_open(view):
        sites.pop(raid.locks.caisson, None)
    elif sites.get(raid.locks.caisson) == party.place:
        return party.at
    if (task := party.traits.text("task")) in sites:
        return sites[task]
    gains = {area: raid.targets[name].points - DETOUR * costs.get(area, math.inf) for name, area in sites.items()}
    return max((area for area, gain in gains.items() if gain > 0), key=gains.__getitem__, default=None)


def way_out(view: State, raid: Raid, party: Unit) -> str:
    """The nearest landing place with a boat waiting, or else the nearest road out of town."""
    zones = {boat.place for boat in boats(view, raid) if free_berths(view, raid, boat) > 0}
    areas = [area for area, zone in raid.map.landings.items() if zone in zones] or raid.map.exits
    costs = raid.ground.roads(party.at).costs
    return min(areas, key=lambda area: costs.get(area, math.inf), default=party.at)
