"""Helicopters: their range, the troops that they lift, and interception on the way."""

from hotwash.domain.kit import Objection, Unit, procedure
from hotwash.domain.rulesets.angola.air_combat import ABORT, SHOT_DOWN, intercept, take_off, turned_back
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.losses import lose
from hotwash.domain.rulesets.angola.prompts import pick_unit
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import COMMUNIST
from hotwash.domain.rulesets.angola.stacks import arrive, cannot_stand, relocate
from hotwash.domain.rulesets.angola.transport import Way

OPTION, RULE = "helicopters", "helicopter-transport"


def out_of_range(front: Front, aircraft: Unit, place: str) -> Objection | None:
    if place in aircraft.allowed or not _range_limited(front, aircraft):
        return None
    return _beyond_bases(front, place)


@procedure
def note_range(table: Game, front: Front, aircraft: Unit, place: str) -> None:
    if _range_limited(front, aircraft) and (base := front.supporting(place)):
        table.apply("helicopter-range", "in-range", f"{aircraft.name} flies from {base.name}.", unit=aircraft)


def cannot_start(front: Front, unit: Unit) -> Objection | None:
    counter = front.scenario.kinds[unit.kind]
    foot_battalion = counter.symbol in ("infantry", "airborne") and counter.size == "battalion"
    if not foot_battalion and counter.symbol != "special-forces":
        return Objection(RULE, "A helicopter lifts only an infantry or airborne battalion, or special forces.")
    if not _lifters(front):
        return Objection(RULE, "No helicopter is both activated and ready.")
    return _defended(front, unit.at) or _beyond_bases(front, unit.at)


def cannot_end(front: Front, unit: Unit, place: str) -> Objection | None:
    if unit.side == COMMUNIST and place in front.enemy_zones:
        return Objection("helicopter-landing", "Communist units cannot land in an enemy zone of control.")
    barred = _defended(front, place) or cannot_stand(front, unit, place)
    too_far = _beyond_bases(front, place) or _out_of_range_on_the_way(front, unit.at, place)
    if not too_far or place in unit.allowed:
        return barred
    return too_far.unless_allowed(unit, place) if not barred and place in front.ground.land else barred or too_far


def carry(table: Game, front: Front, unit: Unit, place: str) -> None:
    if turned_back(table, unit, place):
        return
    helicopter = pick_unit(
        table, RULE, unit.side, "helicopter", f"Which helicopter lifts {unit.name}?", _lifters(front)
    )
    table.reveal(unit)
    table.apply(RULE, "lifted", f"{helicopter.name} lifts {unit.name} towards {front.name(place)}.", unit=helicopter)
    note_range(table, front, helicopter, place)
    take_off(table, helicopter)
    if table.reading("helicopter-interception") == "during-movement" and _stopped(table, helicopter, unit, place):
        return
    if place in front.enemy_zones:
        table.cite("helicopter-landing")
    relocate(table, unit, place, "is set down in")


def _stopped(table: Game, helicopter: Unit, unit: Unit, place: str) -> bool:
    result, fighter = intercept(table, helicopter, place)
    if result == ABORT:
        table.apply("helicopter-interception", ABORT, f"{unit.name} is flown back to where it started.", unit=unit)
        arrive(table, unit)
    elif result == SHOT_DOWN and fighter:
        table.apply("helicopter-interception", SHOT_DOWN, f"{unit.name} goes down with the helicopter.", unit=unit)
        lose(table, unit, unit.strength, fighter)
    return result in (ABORT, SHOT_DOWN)


def _range_limited(front: Front, aircraft: Unit) -> bool:
    return front.option(OPTION) and front.symbols[aircraft.kind] == "helicopter"


def _lifters(front: Front) -> list[Unit]:
    return [unit for unit in front.ready("helicopter") if front.is_active(unit)]


def _beyond_bases(front: Front, place: str) -> Objection | None:
    if front.supporting(place):
        return None
    return Objection("helicopter-range", f"{front.name(place)} is outside the support radius of every functional base.")


def _out_of_range_on_the_way(front: Front, start: str, end: str) -> Objection | None:
    if any(start in area and end in area for area in front.supported_areas):
        return None
    return Objection("helicopter-range", f"Every way to {front.name(end)} crosses hexes that no base supports.")


def _defended(front: Front, place: str) -> Objection | None:
    if place in front.known_air_defence:
        return Objection(RULE, f"{front.name(place)} is in an enemy air defence zone.")
    return None


def _places(front: Front, unit: Unit) -> list[str]:
    return sorted(front.ground.land & frozenset(unit.allowed).union(*front.supported_areas))


WAY: Way = Way(OPTION, RULE, "Be lifted by helicopter", cannot_start, _places, cannot_end, carry)
