"""The sensible bot: land by the plan, blow up the nearest targets, and leave while there are boats to leave in."""

import math
from collections.abc import Callable, Sequence

from hotwash.domain.kit import Choice, State, Unit, Whim
from hotwash.domain.rulesets.st_nazaire.demolition import standing_sites
from hotwash.domain.rulesets.st_nazaire.options import locks
from hotwash.domain.rulesets.st_nazaire.scenario import Raid
from hotwash.domain.rulesets.st_nazaire.torpedoes import LAID, in_reach
from hotwash.domain.rulesets.st_nazaire.units import (
    DONE,
    HOLD,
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

_GUNS_TO_SILENCE = ("flak", "harbour-gun", "searchlight")


def sensible(view: State, raid: Raid, question: Choice, whim: Whim) -> str:
    options, unit = question.options, view.units.get(question.unit or "")
    if unit and (answer := _FOR_A_UNIT.get(question.topic)):
        return answer(view, raid, unit, options)
    if question.topic == "gun":
        return min(options[:-1], key=lambda gun: _GUNS_TO_SILENCE.index(view.units[gun].kind))
    if question.topic == "boat":
        return next((boat for boat in options if boat in view.units and _has_work(view, raid, view.units[boat])), DONE)
    if question.topic == "party":
        return next((party for party in options[:-1] if _has_somewhere_to_go(view, raid, view.units[party])), DONE)
    return question.default or options[0]


def _has_work(view: State, raid: Raid, boat: Unit) -> bool:
    armed = boat.traits.number("torpedoes") > 0 and in_reach(view, raid, boat.at)
    return bool(armed or has_charge(raid, boat) or _course(view, raid, boat) != boat.place or yet_to_land(view, boat))


def _boat_action(view: State, raid: Raid, boat: Unit, options: Sequence[str]) -> str:
    if "ram" in options:
        return "ram"
    if _course(view, raid, boat) != boat.place:
        return "sail" if "sail" in options else HOLD
    return next((action for action in ("land", "torpedo") if action in options), HOLD)


def _zone(view: State, raid: Raid, boat: Unit, options: Sequence[str]) -> str:
    return min(options, key=raid.map.channels[_course(view, raid, boat)].costs.__getitem__)


def _course(view: State, raid: Raid, boat: Unit) -> str:
    """The zone that a boat wants to be in."""
    harbour, left = raid.map, raid.turns - view.turn
    if has_charge(raid, boat) and not locks.caisson_open(view):
        return harbour.landings[raid.targets[raid.locks.caisson].at]
    if left * raid.crafts[boat.kind].speed < harbour.channels[boat.at].costs[harbour.open_sea]:
        return harbour.open_sea
    if yet_to_land(view, boat):
        fit = boat.strength > 1 and left >= 2 * TURNS_TO_WITHDRAW
        return harbour.landings[_landing(view, raid, boat, list(harbour.landings))] if fit else harbour.open_sea
    if boat.traits.number("torpedoes") > 0 and (zone := _hunting_ground(view, raid, boat)):
        return zone
    if not went_in(boat) and boat.strength > 1 and boat.place not in harbour.landings.values():
        return min(harbour.landings.values(), key=harbour.channels[boat.at].costs.__getitem__)
    return boat.at if _needed(view, raid, boat) else harbour.open_sea


def _hunting_ground(view: State, raid: Raid, boat: Unit) -> str | None:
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


def _landing(view: State, raid: Raid, boat: Unit, options: Sequence[str]) -> str:
    """The landing place nearest to the first party's task."""
    allowed = raid.fleet[boat.id].lands_at if boat.id in raid.fleet else ()
    areas = [area for area in options if area in allowed] or options
    task = raid.targets.get(yet_to_land(view, boat)[0].traits.text("task"))
    return min(areas, key=lambda area: raid.map.roads(area).costs.get(task.at, 0) if task else 0)


def _torpedo(view: State, raid: Raid, boat: Unit, options: Sequence[str]) -> str:
    laid = view.markers.words(LAID)
    return max(options[:-1], key=lambda target: (target not in laid, raid.targets[target].points))


def _objective(view: State, raid: Raid, party: Unit) -> str | None:
    """The area that a party is making for, or None when it is time to go."""
    if raid.turns - view.turn <= TURNS_TO_WITHDRAW or ammo(party) < 1:
        return None
    costs = raid.map.roads(party.at).costs
    if party.kind == "assault":
        wards = sorted(on_land(view, raid, "demolition"), key=lambda ward: costs.get(ward.at, math.inf))
        return wards[0].at if wards and _objective(view, raid, wards[0]) else None
    sites = standing_sites(view, raid)
    if not locks.caisson_open(view):
        sites.pop(raid.locks.caisson, None)
    elif sites.get(raid.locks.caisson) == party.place:
        return party.at
    if (task := party.traits.text("task")) in sites:
        return sites[task]
    gains = {area: raid.targets[name].points - DETOUR * costs.get(area, math.inf) for name, area in sites.items()}
    return max((area for area, gain in gains.items() if gain > 0), key=gains.__getitem__, default=None)


def _way_out(view: State, raid: Raid, party: Unit) -> str:
    """The nearest landing place with a boat waiting, or else the nearest road out of town."""
    zones = {boat.place for boat in boats(view, raid) if free_berths(view, raid, boat) > 0}
    areas = [area for area, zone in raid.map.landings.items() if zone in zones] or raid.map.exits
    costs = raid.map.roads(party.at).costs
    return min(areas, key=lambda area: costs.get(area, math.inf), default=party.at)


def _has_somewhere_to_go(view: State, raid: Raid, party: Unit) -> bool:
    return _objective(view, raid, party) != party.place


def _party_action(view: State, raid: Raid, party: Unit, options: Sequence[str]) -> str:
    wishes = ("help", "move") if _objective(view, raid, party) else ("board", "escape", "help", "move")
    return next((action for action in wishes if action in options), HOLD)


def _area(view: State, raid: Raid, party: Unit, options: Sequence[str]) -> str:
    costs = raid.map.roads(_objective(view, raid, party) or _way_out(view, raid, party)).costs
    return min(options, key=lambda area: costs.get(area, math.inf))


def _strongest(view: State, raid: Raid, unit: Unit, options: Sequence[str]) -> str:
    return max((word for word in options if word in view.units), key=lambda word: view.units[word].strength)


def _dearest(view: State, raid: Raid, party: Unit, options: Sequence[str]) -> str:
    """The best target here, leaving the caisson to Campbeltown's charge if she has rammed it."""
    targets = [name for name in options[:-1] if name != raid.locks.caisson or "charge" not in view.markers]
    return max(targets, key=lambda name: raid.targets[name].points, default=HOLD)


_FOR_A_UNIT: dict[str, Callable[[State, Raid, Unit, Sequence[str]], str]] = {
    "boat-action": _boat_action,
    "zone": _zone,
    "landing": _landing,
    "torpedo": _torpedo,
    "party-action": _party_action,
    "area": _area,
    "berth": _strongest,
    "target": _strongest,
    "remnant": _strongest,
    "demolition": _dearest,
}
