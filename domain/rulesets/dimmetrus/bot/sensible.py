"""The sensible bot. Soldiers clear the nearest building. Insurgents lie in wait for them, and take prisoners."""

from hotwash.domain.kit import Choice, State, Unit, Whim
from hotwash.domain.rulesets.dimmetrus import reserve
from hotwash.domain.rulesets.dimmetrus.bot.plan import can_counter_attack, effort, next_building, refuge, safety
from hotwash.domain.rulesets.dimmetrus.captives import prisoners
from hotwash.domain.rulesets.dimmetrus.fire import cover, need
from hotwash.domain.rulesets.dimmetrus.scenario import Dimmetrus
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    is_civilian,
    is_vehicle,
    squad_of,
)


def sensible(view: State, scenario: Dimmetrus, question: Choice, whim: Whim) -> str:
    options, figure = question.options, view.units.get(question.unit or "")
    match question.topic, figure:
        case "unit", _:
            return options[0]
        case "building", _:
            return max(options, key=lambda name: safety(view, scenario, scenario.houses[name]))
        case "chips", _:
            return options[0]
        case "team", Unit() as man:
            return options[0] if len(reserve.reserves(view, squad_of(scenario, man))) > 1 else "keep"
        case "stun", _:
            return "stun"
        case "stairs", _:
            return "join" if question.side == COALITION else "stay"
        case "way", _:
            return next((way for way in options if "door" in way), options[0])
        case "action", Unit() as actor if question.rule == "move":
            wishes = (
                _soldiers_order(view, actor) if actor.side == COALITION else _insurgents_order(view, scenario, actor)
            )
            return next(wish for wish in (*wishes, "hold") if wish in options)
        case "action", Unit() as actor:
            return _weapon(view, scenario, actor, list(options))
        case "target", Unit() as actor if question.rule == "shooting":
            return max(options, key=lambda name: _worth(view, scenario, actor, view.units[name]))
        case "target", Unit() as actor if question.rule == "plan":
            return min(options, key=lambda name: effort(view, scenario, actor, scenario.houses[name]))
        case "place", Unit() as actor:
            goal = next_building(view, scenario, actor) if actor.side == COALITION else refuge(view, scenario, actor)
            return goal if goal and goal in options else "stay"
    return question.default or whim.pick(options)


def _soldiers_order(view: State, figure: Unit) -> tuple[str, ...]:
    if is_vehicle(figure):
        return ()
    if figure.kind == "officer":
        return "evacuate", "move"
    return "evacuate", "assault", "move"


def _insurgents_order(view: State, scenario: Dimmetrus, figure: Unit) -> tuple[str, ...]:
    if prisoners(view, figure):
        if not scenario.assault.free_capture:
            return ("move",)
        more = any(reserve.is_lying(casualty) and casualty.place == figure.at for casualty in view.casualties.values())
        return ("capture", "split", "move") if more else ("split", "move")
    move = ("move",) if refuge(view, scenario, figure) else ()
    if is_civilian(figure):
        return move
    if can_counter_attack(view, scenario, figure):
        return "capture", "break-cover", "assault", *move
    return "capture", *move


def _weapon(view: State, scenario: Dimmetrus, figure: Unit, options: list[str]) -> str:
    weapons = [name for name in options if name in scenario.weapons]
    if figure.side == COALITION:
        weapons = [name for name in weapons if not scenario.weapons[name].blast] or weapons
    return max(weapons, key=lambda name: scenario.weapons[name].shots + scenario.weapons[name].blast, default="melee")


def _worth(view: State, scenario: Dimmetrus, figure: Unit, target: Unit) -> float:
    """The chance of a hit, times a rough value for it."""
    chance = 21 - need(scenario, figure, target) + sum(value for value, _ in cover(scenario, figure, target))
    return chance * {"humvee": 3, "machine-gunner": 2, "rpg-gunner": 1.5}.get(target.kind, 1)
