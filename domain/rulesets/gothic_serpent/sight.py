"""Line of sight, contact, cover and hiding."""

from collections.abc import Sequence

from hotwash.domain.kit import State, Unit
from hotwash.domain.rulesets.gothic_serpent.map.ground import City
from hotwash.domain.rulesets.gothic_serpent.scenario import Game, Raid
from hotwash.domain.rulesets.gothic_serpent.units import MILITIA, US, enemies, in_convoy, is_flying


def in_sight(state: State, city: City, unit: Unit, place: str | None = None) -> list[Unit]:
    """The enemies that a unit sees and is seen by, from where it is or from another place. Nobody sees one hiding."""
    place = place or unit.at
    near = city.frontage[place]
    if not (found := enemies(state, unit, near if is_flying(unit) else city.sight[place])):
        return []
    return [enemy for enemy in found if "hiding" not in enemy.traits and (enemy.place in near or not is_flying(enemy))]


def can_be_allowed(state: State, unit: Unit) -> list[Unit]:
    """The enemies that a unit could fire at, were they in its sight."""
    return [enemy for enemy in enemies(state, unit, state.opening.map.places) if "hiding" not in enemy.traits]


def targets(state: State, city: City, unit: Unit) -> list[Unit]:
    """The enemies in a unit's sight, and those that the umpire has allowed it."""
    seen = in_sight(state, city, unit)
    if not unit.allowed:
        return seen
    return seen + [enemy for enemy in can_be_allowed(state, unit) if enemy.id in unit.allowed and enemy not in seen]


def in_contact(state: State, unit: Unit) -> list[Unit]:
    if unit.place not in state.places_of(MILITIA if unit.side == US else US) or is_flying(unit):
        return []
    return [enemy for enemy in enemies(state, unit, {unit.place}) if not is_flying(enemy)]


def under_cover(city: City, unit: Unit) -> bool:
    """In a building, the convoy or a helicopter."""
    return unit.place not in city.streets or in_convoy(unit) or is_flying(unit)


def brown_out(state: State, raid: Raid) -> bool:
    return state.turn <= raid.start.brown_out_turns


def nearest(table: Game, unit: Unit, others: Sequence[Unit]) -> Unit:
    """The closest of these. A die picks among equals."""
    if len(others) == 1:
        return others[0]
    steps = table.scenario.board.distances(unit.at)
    least = min(steps[other.at] for other in others)
    closest = {other.id: other for other in others if steps[other.at] == least}
    return closest[table.tie_break("tie-break", unit, list(closest))]


def stop_hiding(table: Game, unit: Unit) -> None:
    """A unit that has ducked back comes into sight when it next acts."""
    if "hiding" in unit.traits:
        cited = table.rule
        table.cite("duck-back")
        table.change(unit, hiding=None)
        table.rule = cited
