"""Where the sensible bot wants each Marine to be, and which doorway it wants to blow."""

from hotwash.domain.kit import Unit
from hotwash.domain.rulesets.space_marines.map.ground import OFF_BOARD
from hotwash.domain.rulesets.space_marines.movement import mover_of, routes, stops
from hotwash.domain.rulesets.space_marines.satchel import live_charge
from hotwash.domain.rulesets.space_marines.scenario import GameView
from hotwash.domain.rulesets.space_marines.units import (
    AMBASSADOR,
    MARINES,
    aboard,
    ambassador_at,
    apc_at,
    carrier,
    has_satchel,
    points,
    standing_towers,
)

SCREEN = 2
"""How many Points ahead of the Ambassador his escort likes to be."""
BEHIND = 3
"""A doorway more than this many Points behind the Ambassador is not worth the satchel."""
FAR = 1_000


def wants_to_move(view: GameView, unit: Unit) -> bool:
    if unit.place is None:
        return True
    ends = {unit.place: 0.0} | stops(view, unit, routes(view, unit, points(view, unit)))
    return not aboard(view, unit) and best_stop(view, unit, ends) != unit.place


def best_stop(view: GameView, unit: Unit, ends: dict[str, float]) -> str:
    ground, goal = view.scenario.ground, apc_at(view) or view.scenario.apc.space
    ambassador, holder = ambassador_at(view), carrier(view)
    ranges = ground.board.distances
    charge, radius = live_charge(view), len(view.scenario.satchel.damage)
    blast = {space for space in ends if charge and ranges(charge).get(space, FAR) < radius}
    if unit.id == AMBASSADOR or unit is holder:
        to_go = ground.costs_to(goal, mover_of(unit))
        return min(ends, key=lambda space: to_go.get(space, FAR) + 4 * (space in blast))
    if doorway := doorway_to_blow(view, unit):
        return min(ends, key=lambda space: (max(1, ranges(doorway).get(space, FAR)), ends[space]))
    to_go, beside = ground.costs_to(goal), ranges(ambassador or view.scenario.entry[0])
    # Until a Marine has the Ambassador, the place to be is at his side.
    lead = SCREEN if holder and holder.side == MARINES else 0
    station = to_go.get(ambassador or OFF_BOARD, 0) - lead

    def penalty(space: str) -> float:
        lagging, straying = max(0, to_go.get(space, FAR) - station), max(0, beside.get(space, FAR) - lead - 1)
        return lagging + straying + 0.6 * ends[space] + 6 * (space in blast) + FAR * (space == goal)

    return min(ends, key=penalty)


def doorway_to_blow(view: GameView, unit: Unit) -> str | None:
    """The satchel's bearer makes for the nearest doorway that the Ambassador has not left behind."""
    if not has_satchel(unit) or unit.place is None:
        return None
    ground = view.scenario.ground
    to_go = ground.costs_to(view.scenario.apc.space)
    limit = to_go.get(ambassador_at(view) or OFF_BOARD, 0) + BEHIND
    ahead = [tower.doorway for tower in standing_towers(view).values() if to_go[tower.doorway] <= limit]
    return min(ahead, key=lambda doorway: ground.range(unit.at, doorway), default=None)


def can_set_charge(view: GameView, unit: Unit) -> bool:
    """He is beside the doorway, and will have the Points to get out of the worst of the blast."""
    doorway = doorway_to_blow(view, unit)
    spare = points(view, unit) - view.scenario.satchel.set_cost
    return doorway is not None and view.scenario.ground.range(unit.at, doorway) <= 1 and spare >= 1
