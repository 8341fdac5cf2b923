"""Where the sensible bot wants each figure to go: which building to clear, and where to lie in wait."""

from hotwash.domain.kit import State, Unit
from hotwash.domain.rulesets.dimmetrus.captives import prisoners
from hotwash.domain.rulesets.dimmetrus.map.ground import OFF_BOARD
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.routes import Mover
from hotwash.domain.rulesets.dimmetrus.scenario import Dimmetrus
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    INSURGENTS,
    fighters,
    is_civilian,
    is_cleared,
    is_guard,
    on_table,
)


def next_building(view: State, scenario: Dimmetrus, figure: Unit) -> str | None:
    houses = [house for house in scenario.houses.values() if not is_cleared(view, house)]
    return min(houses, key=lambda house: effort(view, scenario, figure, house)).id if houses else None


def effort(view: State, scenario: Dimmetrus, figure: Unit, house: House) -> float:
    """Inches to a building, with more for each defender seen in it."""
    if figure.at in house.floors:
        return 0
    return scenario.ground.inches(figure.at, house.id) + 3 * len(fighters(view, house, INSURGENTS))


def safety(view: State, scenario: Dimmetrus, house: House) -> float:
    """Inches from the nearest rifleman."""
    soldiers = [soldier for soldier in on_table(view, COALITION) if soldier.kind == "rifleman"]
    return min((scenario.ground.inches(soldier.at, house.id) for soldier in soldiers), default=0)


def can_counter_attack(view: State, scenario: Dimmetrus, figure: Unit) -> bool:
    """Whether a building nearby has so few soldiers in it that he and his friends could overwhelm them."""
    friends = sum(is_guard(unit) and unit.side == figure.side for unit in view.units_at(figure.at))
    return any(
        0 < len(fighters(view, house, COALITION)) <= friends
        for house in scenario.houses.values()
        if scenario.ground.inches(figure.at, house.id) <= _usual_move(scenario)
    )


def _usual_move(scenario: Dimmetrus) -> float:
    return scenario.movement.inches + (scenario.movement.die + 1) / 2


def refuge(view: State, scenario: Dimmetrus, figure: Unit) -> str | None:
    """Where an insurgent would rather be: off the board with a prisoner, indoors, or in a better building."""
    if prisoners(view, figure):
        return OFF_BOARD
    ground = scenario.ground
    houses = [h for h in scenario.houses.values() if not is_cleared(view, h) and not fighters(view, h, COALITION)]
    home = ground.house_of.get(figure.at)

    def friends(house: House) -> int:
        return len(fighters(view, house, INSURGENTS))

    if scenario.assault.free_capture and houses and not is_civilian(figure) and not figure.traits.flag("prepared"):
        # Every fight that he wins now yields prisoners, so it pays to wait where the soldiers will come next.
        ambush = min(houses, key=lambda h: safety(view, scenario, h) + ground.inches(figure.at, h.id) / 2)
        return None if ambush is home else ambush.id
    if home is None:
        return min(houses, key=lambda h: ground.inches(figure.at, h.id) - 2 * friends(h)).id if houses else OFF_BOARD
    if figure.traits.flag("prepared"):
        return None
    mover = Mover(view, scenario, figure, 1.5 * _usual_move(scenario))
    better = [house for house in houses if house is not home and friends(house) >= max(1, friends(home))]
    return next((h.id for h in sorted(better, key=friends, reverse=True) if mover.by_street(h.id)), None)
