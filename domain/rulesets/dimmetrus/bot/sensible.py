"""The sensible bot. Soldiers clear the nearest building. Insurgents lie in wait, together if they can."""

from hotwash.domain.kit import Choice, State, Unit, Whim
from hotwash.domain.rulesets.dimmetrus import reserve
from hotwash.domain.rulesets.dimmetrus.captives import prisoners
from hotwash.domain.rulesets.dimmetrus.map.ground import OFF_BOARD
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.routes import Going
from hotwash.domain.rulesets.dimmetrus.scenario import Dimmetrus
from hotwash.domain.rulesets.dimmetrus.shooting import cover, need
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    INSURGENTS,
    fighters,
    is_civilian,
    is_cleared,
    is_guard,
    is_vehicle,
    on_table,
    squad_of,
)


def sensible(view: State, scenario: Dimmetrus, question: Choice, whim: Whim) -> str:
    options, figure = question.options, view.units.get(question.unit or "")
    match question.topic, figure:
        case "unit", _:
            return options[0]
        case "building", _:
            return max(options, key=lambda name: _safety(view, scenario, scenario.houses[name]))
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
            return min(options, key=lambda name: _effort(view, scenario, actor, scenario.houses[name]))
        case "place", Unit() as actor:
            goal = _objective(view, scenario, actor) if actor.side == COALITION else _refuge(view, scenario, actor)
            return goal if goal and goal in options else "stay"
    return question.default or whim.pick(options)


def _soldiers_order(view: State, figure: Unit) -> tuple[str, ...]:
    if is_vehicle(figure):
        return ()
    if figure.kind == "officer":
        return "evacuate", "move"
    return "evacuate", "assault", "move"


def _objective(view: State, scenario: Dimmetrus, figure: Unit) -> str | None:
    houses = [house for house in scenario.houses.values() if not is_cleared(view, house)]
    return min(houses, key=lambda house: _effort(view, scenario, figure, house)).id if houses else None


def _effort(view: State, scenario: Dimmetrus, figure: Unit, house: House) -> float:
    """Inches to a building, with more for each defender seen in it."""
    if figure.at in house.floors:
        return 0
    return scenario.hamlet.inches(figure.at, house.id) + 3 * len(fighters(view, house, INSURGENTS))


def _safety(view: State, scenario: Dimmetrus, house: House) -> float:
    """Inches from the nearest rifleman."""
    soldiers = [soldier for soldier in on_table(view, COALITION) if soldier.kind == "rifleman"]
    return min((scenario.hamlet.inches(soldier.at, house.id) for soldier in soldiers), default=0)


def _insurgents_order(view: State, scenario: Dimmetrus, figure: Unit) -> tuple[str, ...]:
    if prisoners(view, figure):
        return ("move",)
    going = ("move",) if _refuge(view, scenario, figure) else ()
    if is_civilian(figure):
        return going
    if _sees_a_chance(view, scenario, figure):
        return "capture", "break-cover", "assault", *going
    return "capture", *going


def _sees_a_chance(view: State, scenario: Dimmetrus, figure: Unit) -> bool:
    """Whether a building nearby has so few soldiers in it that he and his friends could overwhelm them."""
    friends = sum(is_guard(unit) and unit.side == figure.side for unit in view.units_at(figure.at))
    return any(
        0 < len(fighters(view, house, COALITION)) <= friends
        for house in scenario.houses.values()
        if scenario.hamlet.inches(figure.at, house.id) <= _usual_move(scenario)
    )


def _usual_move(scenario: Dimmetrus) -> float:
    return scenario.movement.inches + (scenario.movement.die + 1) / 2


def _refuge(view: State, scenario: Dimmetrus, figure: Unit) -> str | None:
    """Where an insurgent would rather be: off the board with a prisoner, indoors, or with more friends nearby."""
    if prisoners(view, figure):
        return OFF_BOARD
    hamlet = scenario.hamlet
    houses = [h for h in scenario.houses.values() if not is_cleared(view, h) and not fighters(view, h, COALITION)]
    home = hamlet.house_of.get(figure.at)

    def friends(house: House) -> int:
        return len(fighters(view, house, INSURGENTS))

    if home is None:
        return min(houses, key=lambda h: hamlet.inches(figure.at, h.id) - 2 * friends(h)).id if houses else OFF_BOARD
    if figure.traits.flag("prepared"):
        return None
    going = Going(view, scenario, figure, 1.5 * _usual_move(scenario))
    better = [house for house in houses if house is not home and friends(house) >= max(1, friends(home))]
    return next((h.id for h in sorted(better, key=friends, reverse=True) if going.by_street(h.id)), None)


def _weapon(view: State, scenario: Dimmetrus, figure: Unit, options: list[str]) -> str:
    weapons = [name for name in options if name in scenario.weapons]
    if figure.side == COALITION:
        weapons = [name for name in weapons if not scenario.weapons[name].blast] or weapons
    return max(weapons, key=lambda name: scenario.weapons[name].shots + scenario.weapons[name].blast, default="melee")


def _worth(view: State, scenario: Dimmetrus, figure: Unit, target: Unit) -> float:
    """The chance of a hit, times a rough value for it."""
    chance = 21 - need(scenario, figure, target) + sum(value for value, _ in cover(scenario, figure, target))
    return chance * {"humvee": 3, "machine-gunner": 2, "rpg-gunner": 1.5}.get(target.kind, 1)
