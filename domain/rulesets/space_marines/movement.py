"""Movement: where a figure can go, and why it cannot go elsewhere."""

import math
from collections.abc import Sequence

from hotwash.domain.kit import Objection, Reach, Unit
from hotwash.domain.rulesets.space_marines.map.ground import OFF_BOARD, Mover
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.units import (
    AMBASSADOR,
    MARINES,
    WARRIOR,
    ambassador_at,
    apc_at,
    cannot_pay,
    in_points,
    points,
    spend,
)


def mover_of(unit: Unit) -> Mover:
    if unit.side != MARINES or unit.kind == AMBASSADOR:
        return "other"
    return "carrier" if unit.traits.flag("carrying") else "marine"


def routes(view: GameView, unit: Unit, budget: float) -> Reach:
    """A figure passes through friends but not enemies. Nobody passes the Ambassador, and he passes nobody."""
    others = [other for other in view.state.units.values() if other.id != AMBASSADOR]
    barred = {other.place for other in others if other.side != unit.side or unit.kind == AMBASSADOR}
    if unit.side == MARINES:
        barred.discard(apc_at(view))
    halts = () if unit.traits.flag("carrying") else (ambassador_at(view),)
    return view.scenario.ground.routes(mover_of(unit), unit.place or OFF_BOARD, budget, frozenset(barred), halts)


def taken(view: GameView, unit: Unit) -> set[str | None]:
    """The spaces where this figure may not stop. The APC has room for all; a Warrior may join the Ambassador."""
    spaces = {other.place for other in view.state.units.values() if other.id != AMBASSADOR or unit.kind != WARRIOR}
    if unit.side == MARINES:
        spaces.discard(apc_at(view))
    return spaces | {unit.place or OFF_BOARD, kept_for_the_ambassador(view, unit)}


def kept_for_the_ambassador(view: GameView, unit: Unit) -> str | None:
    """His last way onto the board. Were the Marines to fill it, he would wait off it for ever, out of all danger."""
    ambassador = view.state.units.get(AMBASSADOR)
    if ambassador is None or ambassador.place or mover_of(unit) == "other":
        return None
    filled = {other.place for other in view.state.units.values() if other.id != unit.id}
    free = [space for space in view.scenario.entry if space not in filled]
    return free[0] if len(free) == 1 else None


def stops(view: GameView, unit: Unit, ways: Reach) -> dict[str, float]:
    """Where a move can end, with its cost, cheapest first."""
    full = taken(view, unit)
    return {space: cost for space, cost in ways.costs.items() if space not in full}


def allowed_stops(view: GameView, unit: Unit) -> list[str]:
    """The free spaces that the umpire has allowed a figure."""
    return [
        space for space in unit.allowed if space in view.scenario.ground.walkable and space not in taken(view, unit)
    ]


def cannot_move(view: GameView, unit: Unit) -> Objection | None:
    left = points(view, unit)
    mover, can_step = mover_of(unit), left >= view.scenario.move_cost
    if can_step and (
        free_neighbours(view, unit, mover) or stops(view, unit, routes(view, unit, left)) or allowed_stops(view, unit)
    ):
        return None
    objection = Objection("movement", f"{unit.name} can reach no free space with {in_points(left)}.")
    return objection.unless_allowed(unit) if can_step else objection


def free_neighbours(view: GameView, unit: Unit, mover: Mover) -> dict[str, float]:
    """The free spaces that are one step away, and within the figure's Points."""
    full, left = taken(view, unit), points(view, unit)
    steps = view.scenario.ground.moves(mover).steps[unit.place or OFF_BOARD]
    return {space: cost for space, cost in steps.items() if cost <= left and space not in full}


def cannot_reach(view: GameView, unit: Unit, space: str) -> Objection | None:
    """Why a space is not among a figure's stops."""
    terrain = view.scenario.board.terrain.get(space)
    if terrain is None:
        return None
    if terrain == "enclosure":
        return Objection("enclosures", f"{space} is inside a solid enclosure.")
    if space not in view.scenario.ground.walkable:
        return Objection("movement", f"Nobody can walk into {space}: it is {terrain.replace('-', ' ')}.")
    if space == unit.place:
        return Objection("movement", f"{unit.name} is at {space} already.")
    if space == ambassador_at(view) and unit.side == MARINES:
        return Objection("carrying", f"The Ambassador is at {space}. A Marine goes there only to pick him up.")
    if space == kept_for_the_ambassador(view, unit):
        return Objection("escort", f"{space} is the Ambassador's last way onto the board. Bring him on first.")
    if space in taken(view, unit):
        return Objection("movement", f"{space} is occupied.")
    cost = routes(view, unit, math.inf).costs.get(space)
    if cost is None:
        return Objection("movement", f"The way to {space} is blocked.").unless_allowed(unit, space)
    slow = terrain == "wall" or (terrain == "rubble" and mover_of(unit) != "other")
    too_far = cannot_pay(view, unit, cost, terrain if slow else "movement")
    return too_far and too_far.unless_allowed(unit, space)


def choose_route(table: Game, rule: str, unit: Unit) -> tuple[tuple[str, ...], float]:
    """Ask where a figure goes. It takes the cheapest way there, or by the umpire's allowance all its Points."""
    left = points(table, unit)
    ways = routes(table, unit, left)
    ends = dict.fromkeys(allowed_stops(table, unit), left) | stops(table, unit, ways)
    space = table.pick(
        rule,
        unit,
        "place",
        f"Where does {unit.name} go, with {in_points(left)}?",
        sorted(ends, key=table.scenario.board.cells.__getitem__),
        hint=lambda space: in_points(ends[space]),
        why_not=lambda word: cannot_reach(table, unit, word),
    )
    table.use_allowance(unit, space)
    return ways.path(space) or (space,), ends[space]


def entry_rule(unit: Unit) -> str:
    """The published rule brings on the Marines, and says nothing of the Ambassador."""
    return "escort" if unit.kind == AMBASSADOR else "entry"


def move(table: Game, unit: Unit) -> None:
    """A Marine or the Ambassador moves."""
    entering = unit.place is None
    if entering:
        rule = entry_rule(unit)
    else:
        rule = "carrying" if unit.traits.flag("carrying") else "ambassador" if unit.kind == AMBASSADOR else "movement"
    path, cost = choose_route(table, rule, unit)
    move_along(table, unit, path, "comes on at" if entering else "moves to")
    spend(table, unit, cost)


def move_along(table: Game, unit: Unit, path: Sequence[str], how: str) -> None:
    """Take a figure along a path, and the Ambassador with it if it has him."""
    table.because(table.move(unit, path[-1], via=path[:-1], how=how))
    if unit.traits.flag("carrying") and (ambassador := table.state.units.get(AMBASSADOR)):
        table.move(ambassador, path[-1], via=path[:-1], how="is carried to")
