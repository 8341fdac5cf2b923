"""The sensible bot: land by the plan, blow up the nearest targets, and leave while there are boats to leave in."""

import math
from collections.abc import Callable, Sequence

from hotwash.domain.kit import Choice, State, Unit, Whim
from hotwash.domain.rulesets.st_nazaire.bot.plan import destination, landing_place, objective, way_out
from hotwash.domain.rulesets.st_nazaire.scenario import Raid
from hotwash.domain.rulesets.st_nazaire.torpedoes import LAID, in_reach
from hotwash.domain.rulesets.st_nazaire.units import (
    DONE,
    HOLD,
    has_charge,
    yet_to_land,
)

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
    return bool(
        armed or has_charge(raid, boat) or destination(view, raid, boat) != boat.place or yet_to_land(view, boat)
    )


def _boat_action(view: State, raid: Raid, boat: Unit, options: Sequence[str]) -> str:
    if "ram" in options:
        return "ram"
    if destination(view, raid, boat) != boat.place:
        return "sail" if "sail" in options else HOLD
    return next((action for action in ("land", "torpedo") if action in options), HOLD)


def _zone(view: State, raid: Raid, boat: Unit, options: Sequence[str]) -> str:
    return min(options, key=raid.ground.by_water.ways_from(destination(view, raid, boat)).costs.__getitem__)


def _torpedo(view: State, raid: Raid, boat: Unit, options: Sequence[str]) -> str:
    laid = view.markers.words(LAID)
    return max(options[:-1], key=lambda target: (target not in laid, raid.targets[target].points))


def _has_somewhere_to_go(view: State, raid: Raid, party: Unit) -> bool:
    return objective(view, raid, party) != party.place


def _party_action(view: State, raid: Raid, party: Unit, options: Sequence[str]) -> str:
    wishes = ("help", "move") if objective(view, raid, party) else ("board", "escape", "help", "move")
    return next((action for action in wishes if action in options), HOLD)


def _area(view: State, raid: Raid, party: Unit, options: Sequence[str]) -> str:
    costs = raid.ground.roads(objective(view, raid, party) or way_out(view, raid, party)).costs
    return min(options, key=lambda area: costs.get(area, math.inf))


def _strongest(view: State, raid: Raid, unit: Unit, options: Sequence[str]) -> str:
    return max((word for word in options if word in view.units), key=lambda word: view.units[word].strength)


def _best_target(view: State, raid: Raid, party: Unit, options: Sequence[str]) -> str:
    """The best target here, leaving the caisson to Campbeltown's charge if she has rammed it."""
    targets = [name for name in options[:-1] if name != raid.locks.caisson or "charge" not in view.markers]
    return max(targets, key=lambda name: raid.targets[name].points, default=HOLD)


_FOR_A_UNIT: dict[str, Callable[[State, Raid, Unit, Sequence[str]], str]] = {
    "boat-action": _boat_action,
    "zone": _zone,
    "landing": landing_place,
    "torpedo": _torpedo,
    "party-action": _party_action,
    "area": _area,
    "berth": _strongest,
    "target": _strongest,
    "remnant": _strongest,
    "demolition": _best_target,
}
