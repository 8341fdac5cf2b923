"""The sensible bot. The Marines carry the Ambassador behind a screen of rifles; the Bugs use their usual tactics."""

from typing import NamedTuple

from hotwash.domain.kit import Choice, State, Unit, Whim
from hotwash.domain.rulesets.space_marines import fire
from hotwash.domain.rulesets.space_marines.map.ground import OFF_BOARD
from hotwash.domain.rulesets.space_marines.movement import gait, routes, stops
from hotwash.domain.rulesets.space_marines.orders import DONE, HOLD
from hotwash.domain.rulesets.space_marines.satchel import live_charge
from hotwash.domain.rulesets.space_marines.scenario import SpaceMarines
from hotwash.domain.rulesets.space_marines.units import (
    AMBASSADOR,
    BUGS,
    MARINES,
    aboard,
    ambassador_at,
    apc_at,
    carrier,
    has_satchel,
    marines,
    points,
    standing_towers,
    weapon_of,
)

GOOD_SHOT = 6
"""A roll to hit that is worth taking before moving, and that more aim would do little for."""
SCREEN = 2
"""How many Points ahead of the Ambassador his escort likes to be."""
BEHIND = 3
"""A doorway more than this many Points behind the Ambassador is not worth the satchel."""
FAR = 1_000


class View(NamedTuple):
    state: State
    scenario: SpaceMarines


def sensible(state: State, scenario: SpaceMarines, question: Choice, whim: Whim) -> str:
    view, options = View(state, scenario), question.options
    if question.default:
        return question.default
    if question.side == BUGS:
        # A person has begun this order, and left the bot to finish it. Targets come best first.
        return next((word for word in ("attack", "fire") if word in options), options[0])
    if question.topic == "unit":
        return min(options, key=lambda word: FAR if word == DONE else _turn_order(view, state.units[word]))
    unit = state.units[question.unit or ""]
    match question.topic, question.rule:
        case "action", _:
            return _action(view, unit, question)
        case "target", _:
            return min(options, key=lambda bug: _target_rank(view, unit, state.units[bug]))
        case "aim", _:
            return _aim(view, unit, question)
        case "place", "cover-fire":
            return min(options, key=lambda space: _area_rank(view, unit, space))
        case "place", "satchel-handling":
            return next((space for space in options if space == _doorway_to_blow(view, unit)), options[0])
        case "place", _:
            ways = routes(view, unit, points(view, unit))
            return _best_stop(view, unit, {space: ways.costs.get(space, 0) for space in options})
    return options[0]


def _turn_order(view: View, unit: Unit) -> float:
    """The Ambassador goes first, with whoever has or can best lift him, so that the rest can form up on him."""
    if unit.id == AMBASSADOR or unit.traits.flag("carrying"):
        return -FAR
    if has_satchel(unit) and carrier(view):
        return -1
    space = ambassador_at(view)
    if space and unit.place and not carrier(view) and not has_satchel(unit):
        return view.scenario.ground.range(unit.place, space) - points(view, unit) - FAR / 2
    return 0


def _action(view: View, unit: Unit, question: Choice) -> str:
    options = question.options
    if "pick-up" in options:
        return "pick-up"
    if "set-charge" in options and _can_mine(view, unit):
        return "set-charge"
    if "move" in options and _doorway_to_blow(view, unit) and _wants_to_move(view, unit):
        return "move"
    if "fire" in options and min(fire.targets(view, unit).values()) <= GOOD_SHOT:
        return "fire"
    if "move" in options and _wants_to_move(view, unit):
        return "move"
    long_shot = view.scenario.to_hit.best - 2
    if "fire" in options and min(fire.targets(view, unit).values()) - fire.most_aim(view, unit) < long_shot:
        return "fire"
    return next((word for word in ("cover", "fire", HOLD) if word in options), options[0])


def _wants_to_move(view: View, unit: Unit) -> bool:
    if unit.place is None:
        return True
    ends = {unit.place: 0.0} | stops(view, unit, routes(view, unit, points(view, unit)))
    return not aboard(view, unit) and _best_stop(view, unit, ends) != unit.place


def _best_stop(view: View, unit: Unit, ends: dict[str, float]) -> str:
    ground, goal = view.scenario.ground, apc_at(view) or view.scenario.apc.space
    hostage, holder = ambassador_at(view), carrier(view)
    ranges = ground.board.distances
    charge, radius = live_charge(view), len(view.scenario.satchel.damage)
    blast = {space for space in ends if charge and ranges(charge).get(space, FAR) < radius}
    if unit.id == AMBASSADOR or unit is holder:
        to_go = ground.walk_to(goal, gait(unit))
        return min(ends, key=lambda space: to_go.get(space, FAR) + 4 * (space in blast))
    if doorway := _doorway_to_blow(view, unit):
        return min(ends, key=lambda space: (max(1, ranges(doorway).get(space, FAR)), ends[space]))
    to_go, beside = ground.walk_to(goal), ranges(hostage or view.scenario.entry[0])
    # Until a Marine has the Ambassador, the place to be is at his side.
    lead = SCREEN if holder and holder.side == MARINES else 0
    station = to_go.get(hostage or OFF_BOARD, 0) - lead

    def fault(space: str) -> float:
        lagging, straying = max(0, to_go.get(space, FAR) - station), max(0, beside.get(space, FAR) - lead - 1)
        return lagging + straying + 0.6 * ends[space] + 6 * (space in blast) + FAR * (space == goal)

    return min(ends, key=fault)


def _doorway_to_blow(view: View, unit: Unit) -> str | None:
    """The satchel's bearer makes for the nearest doorway that the Ambassador has not left behind."""
    if not has_satchel(unit) or unit.place is None:
        return None
    ground = view.scenario.ground
    to_go = ground.walk_to(view.scenario.apc.space)
    limit = to_go.get(ambassador_at(view) or OFF_BOARD, 0) + BEHIND
    ahead = [tower.doorway for tower in standing_towers(view).values() if to_go[tower.doorway] <= limit]
    return min(ahead, key=lambda doorway: ground.range(unit.at, doorway), default=None)


def _can_mine(view: View, unit: Unit) -> bool:
    """He is beside the doorway, and will have the Points to get out of the worst of the blast."""
    doorway = _doorway_to_blow(view, unit)
    spare = points(view, unit) - view.scenario.satchel.set_cost
    return doorway is not None and view.scenario.ground.range(unit.at, doorway) <= 1 and spare >= 1


def _target_rank(view: View, marine: Unit, bug: Unit) -> tuple[bool, float]:
    """A Warrior that has the Ambassador comes first; then the easy shots at Bugs that are close to him."""
    need = max(fire.needs(view, marine, bug.at) or 0, GOOD_SHOT - 2)
    return not bug.traits.flag("carrying"), need + view.scenario.ground.range(bug.at, ambassador_at(view) or bug.at) / 2


def _area_rank(view: View, marine: Unit, space: str) -> float:
    """A doorway that can be hit, and that few others are watching."""
    watchers = sum(other.traits.text("covering") == space for other in marines(view))
    doorway = space in view.scenario.ground.doorway_of.values()
    return (fire.needs(view, marine, space) or 0) + 2 * watchers + (0 if doorway else FAR)


def _aim(view: View, marine: Unit, question: Choice) -> str:
    """A Marine who has yet to move keeps his Points to do so. One who has moved aims with all that he has."""
    moved = "_points" in marine.traits or not _wants_to_move(view, marine)
    spare = points(view, marine) - weapon_of(view, marine).cost - 4
    return question.options[-1 if moved else max(0, min(int(spare), len(question.options) - 1))]
