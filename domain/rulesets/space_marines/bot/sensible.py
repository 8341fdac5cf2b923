"""The sensible bot. The Marines carry the Ambassador behind a screen of rifles; the Bugs use their usual tactics."""

from typing import NamedTuple

from hotwash.domain.kit import Choice, State, Unit, Whim
from hotwash.domain.rulesets.space_marines import fire
from hotwash.domain.rulesets.space_marines.bot.plan import (
    FAR,
    best_stop,
    can_set_charge,
    doorway_to_blow,
    wants_to_move,
)
from hotwash.domain.rulesets.space_marines.movement import routes
from hotwash.domain.rulesets.space_marines.orders import DONE, HOLD
from hotwash.domain.rulesets.space_marines.scenario import SpaceMarines
from hotwash.domain.rulesets.space_marines.units import (
    AMBASSADOR,
    BUGS,
    ambassador_at,
    carrier,
    has_satchel,
    marines,
    points,
    weapon_of,
)

GOOD_SHOT = 6
"""A roll to hit that is worth taking before moving, and that more aim would do little for."""


class View(NamedTuple):
    """The `GameView` that the bot hands to the rules' functions."""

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
            return next((space for space in options if space == doorway_to_blow(view, unit)), options[0])
        case "place", _:
            ways = routes(view, unit, points(view, unit))
            return best_stop(view, unit, {space: ways.costs.get(space, 0) for space in options})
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
    if "set-charge" in options and can_set_charge(view, unit):
        return "set-charge"
    if "move" in options and doorway_to_blow(view, unit) and wants_to_move(view, unit):
        return "move"
    if "fire" in options and min(fire.targets(view, unit).values()) <= GOOD_SHOT:
        return "fire"
    if "move" in options and wants_to_move(view, unit):
        return "move"
    long_shot = view.scenario.to_hit.best - 2
    if "fire" in options and min(fire.targets(view, unit).values()) - fire.most_aim(view, unit) < long_shot:
        return "fire"
    return next((word for word in ("cover", "fire", HOLD) if word in options), options[0])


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
    moved = "_points" in marine.traits or not wants_to_move(view, marine)
    spare = points(view, marine) - weapon_of(view, marine).cost - 4
    return question.options[-1 if moved else max(0, min(int(spare), len(question.options) - 1))]
