"""Ducking back, regrouping and retreating. None of them takes a check, or provokes a reaction."""

from hotwash.domain.kit import Unit, procedure
from hotwash.domain.rulesets.gothic_serpent import running
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.units import SEARCHED, US, enemies, in_convoy, is_flying, occupants, on_foot


def give_way(table: Game, unit: Unit, threat: str) -> None:
    """US teams duck back, and militia regroup."""
    if unit.side == US:
        duck_back(table, unit)
    else:
        regroup(table, unit, threat)


@procedure
def duck_back(table: Game, unit: Unit) -> None:
    city = table.scenario.city
    table.cite("duck-back")
    if unit.at in city.streets and on_foot(unit):
        for building in _free_of_the_enemy(table, unit, city.buildings_by[unit.at]):
            if building not in city.rooms:
                running.go(table, unit, building, "ducks back into")
                return
    table.change(unit, hiding=True)


@procedure
def regroup(table: Game, unit: Unit, threat: str) -> None:
    """A block away, to the street that is furthest from the threat."""
    steps = table.scenario.board.distances(threat)
    streets = [street for street in _a_block_away(table, unit) if steps[street] >= steps[unit.at]]
    if not streets:
        table.apply("regroup", "cornered", f"{unit.name} has nowhere to regroup.", unit=unit)
        return
    furthest = max(steps[street] for street in streets)
    street = table.tie_break("tie-break", unit, [street for street in streets if steps[street] == furthest])
    table.cite("regroup")
    running.go(table, unit, street, "regroups at")


@procedure
def retreat(table: Game, unit: Unit) -> None:
    """A block away from a melee. A US team's player says which way."""
    if unit.side != US:
        regroup(table, unit, unit.at)
    elif in_convoy(unit) or not (streets := _a_block_away(table, unit)):
        table.apply("regroup", "cornered", f"{unit.name} cannot retreat, and stands its ground.", unit=unit)
    else:
        street = table.pick("regroup", unit, "retreat", f"{unit.name} must retreat a block. Where to?", streets)
        running.go(table, unit, street, "retreats to")


def _a_block_away(table: Game, unit: Unit) -> list[str]:
    """The next streets, those round a building's block, or the places through a room's doors; less the enemy's."""
    city = table.scenario.city
    if unit.at in city.rooms and table.scenario.house_rules.retreat_by_doors:
        return _free_of_the_enemy(table, unit, city.streets_by[unit.at] + _cleared_rooms_by(table, unit.at))
    return _free_of_the_enemy(table, unit, city.block_streets.get(unit.at) or city.streets_by[unit.at])


def _cleared_rooms_by(table: Game, room: str) -> tuple[str, ...]:
    state, city = table.state, table.scenario.city
    searched = state.markers.words(SEARCHED)
    return tuple(other for other in city.buildings_by[room] if other in searched and not occupants(state, other))


def _free_of_the_enemy(table: Game, unit: Unit, places: tuple[str, ...]) -> list[str]:
    held = {enemy.place for enemy in enemies(table.state, unit, set(places)) if not is_flying(enemy)}
    return [place for place in places if place not in held]
