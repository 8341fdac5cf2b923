"""The militia act: each clump and technical takes a check to see what it does."""

from hotwash.domain.kit import State, Unit, procedure
from hotwash.domain.rulesets.gothic_serpent import fire, melee, react, running
from hotwash.domain.rulesets.gothic_serpent.checks import check
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.sight import in_contact, in_sight, nearest, stop_hiding
from hotwash.domain.rulesets.gothic_serpent.units import (
    MILITIA,
    US,
    can_fight,
    fighters,
    is_fighter,
    is_flying,
    on_foot,
    where,
)


def militia_act(table: Game) -> bool:
    acted = table.state.acted
    for unit in table.state.roster(MILITIA):
        if unit.id not in acted and is_fighter(unit):
            table.act(unit)
            act(table, unit)
            return True
    return False


def act(table: Game, unit: Unit) -> None:
    successes = check(table, unit, "militia-act", explain=lambda got: _explain(table, unit, got))
    stop_hiding(table, unit)
    if successes == 2:
        advance(table, unit, provokes=True)
    if can_fight(unit) and (contact := in_contact(table.state, unit)):
        melee.melee(table, unit, nearest(table, unit, contact))
    elif successes == 1 and not open_fire(table, unit):
        table.apply("militia-orders", "holds-fire", f"{unit.name} sees nobody, and holds its fire.", unit=unit)


def _explain(table: Game, unit: Unit, successes: int) -> str:
    here = where(table, unit)
    if successes == 2:
        return f"With two successes, {unit.name} at {here} makes for the nearest US forces."
    if in_contact(table.state, unit):
        return f"{unit.name} is in contact at {here}, so it attacks."
    return f"{unit.name} is not in contact at {here}, so it {'looks for a target' if successes else 'dithers'}."


@procedure
def free_action(table: Game, unit: Unit) -> None:
    """Militia who are given an action fire if they can, and otherwise advance."""
    table.cite("militia-orders")
    stop_hiding(table, unit)
    if not open_fire(table, unit):
        advance(table, unit, provokes=False)


def open_fire(table: Game, unit: Unit) -> bool:
    """Fire at the nearest US unit in sight, if there is one."""
    if targets := in_sight(table.state, table.scenario.city, unit):
        fire.fire(table, unit, nearest(table, unit, targets))
    return bool(targets)


@procedure
def advance(table: Game, unit: Unit, *, provokes: bool) -> None:
    """Close on the nearest US forces by a block: by the streets, until a building is the only way closer."""
    city, origin = table.scenario.city, unit.at
    steps = city.board.distances(origin)
    held = _nearest_held(table.state, steps)
    goals = [(city.board.distances(place), steps[place]) for place in held]
    nearer = {place for goal, gap in goals for place in city.board.neighbours[origin] if goal[place] < gap}

    def closer(places: tuple[str, ...]) -> list[str]:
        return [place for place in places if place in nearer]

    ways = closer(city.streets_by[origin]) or (closer(city.buildings_by[origin]) if on_foot(unit) else [])
    if ways:
        running.go(table, unit, table.tie_break("tie-break", unit, ways), "advances to")
        if provokes:
            react.to_move(table, unit, origin)


def _nearest_held(state: State, steps: dict[str, int]) -> set[str]:
    """The nearest places with US forces on the ground."""
    least, held = len(steps), set[str]()
    for enemy in state.roster(US):
        if (place := enemy.place) and (gap := steps[place]) <= least and is_fighter(enemy) and not is_flying(enemy):
            if gap < least:
                least, held = gap, set()
            held.add(place)
    return held


def disperse(table: Game) -> None:
    table.cite("disperse")
    for unit in fighters(table.state, MILITIA):
        if unit.kind == "clump" and unit.strength == 1:
            table.remove(unit, "dispersed")
