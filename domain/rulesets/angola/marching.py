"""Moving over the ground."""

from itertools import pairwise

from hotwash.domain.kit import Objection, Reach, Unit
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.options import amphibious
from hotwash.domain.rulesets.angola.prompts import place_hint
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import ENEMY
from hotwash.domain.rulesets.angola.stacks import cannot_stand, relocate


def routes(front: Front, unit: Unit, *, heeding_zones: bool = True) -> Reach:
    """A unit stops when it enters an enemy zone of control. It can always go one hex."""
    ground, start = front.ground, unit.at
    costs = ground.amphibious if amphibious.is_amphibious(front, unit) else ground.on_foot
    closed = {*front.enemies, ground.home[ENEMY[front.side]]}
    zones = front.enemy_zones if heeding_zones else frozenset()
    points = unit.traits.number("movement")

    return (
        costs.within(start, points, closed=closed, stops=zones, first_step=True)
        if points > 0
        else Reach({start: 0}, {})
    )


def destinations(front: Front, unit: Unit, found: Reach) -> list[str]:
    return sorted(place for place in found.costs if place != unit.place and not cannot_stand(front, unit, place))


def allowed(front: Front, unit: Unit) -> list[str]:
    """The places that the umpire has put within a unit's march."""
    return [place for place in unit.allowed if _could_march_to(front, unit, place)]


def _could_march_to(front: Front, unit: Unit, place: str) -> bool:
    elsewhere = place in front.ground.board.places and place != unit.place
    return elsewhere and unit.traits.number("movement") > 0 and not cannot_stand(front, unit, place)


def march(table: Game, front: Front, unit: Unit, found: Reach, places: list[str]) -> None:
    def why_not(word: str) -> Objection | None:
        return _objection(front, unit, word) if word in front.ground.board.places and word != unit.place else None

    places = sorted({*places, *allowed(front, unit)})
    with table.secretly(unit.side):
        place = table.pick(
            "movement", unit, "march", f"Where does {unit.name} go?", places, hint=place_hint(table), why_not=why_not
        )
        table.use_allowance(unit, place)
    path = found.path(place)
    if amphibious.is_amphibious(front, unit):
        amphibious.cite_water(table, pairwise((unit.at, *path)))
    elif not front.ground.boxes.keys().isdisjoint((unit.at, place)):
        table.cite("off-map")
    relocate(table, unit, place, "moves to", path[:-1])


def _objection(front: Front, unit: Unit, place: str) -> Objection:
    if place in front.ground.sea and amphibious.is_amphibious(front, unit):
        return Objection("amphibious-sea", f"{unit.name} may cross the sea, but must end its move on land.")
    if objection := cannot_stand(front, unit, place):
        return objection
    if place in routes(front, unit, heeding_zones=False).costs:
        too_far = Objection("zones-of-control", f"{unit.name} would have to stop in an enemy zone of control first.")
    else:
        points = unit.traits.number("movement")
        too_far = Objection("movement", f"{front.name(place)} is beyond {points} movement points.")
    return too_far.unless_allowed(unit, place) if _could_march_to(front, unit, place) else too_far
