"""How a unit that is run by rule closes on its enemy."""

import math
from collections.abc import Sequence

from hotwash.domain.kit import Unit
from hotwash.domain.rulesets.st_nazaire.options.locks import closed_areas
from hotwash.domain.rulesets.st_nazaire.scenario import Game


def nearest(table: Game, mover: Unit, enemies: Sequence[Unit]) -> list[Unit]:
    """The enemies that are the fewest movement factors away."""
    costs = table.scenario.ground.roads(mover.at, closed_areas(table.state, table.scenario)).costs
    least = min((costs.get(enemy.at, math.inf) for enemy in enemies), default=math.inf)
    return [enemy for enemy in enemies if costs.get(enemy.at) == least]


def path(table: Game, mover: Unit, quarry: Unit, factors: int, halting: Sequence[Unit]) -> list[str]:
    """The areas entered on the way to the quarry, until the factors run out or one of `halting` is adjacent."""
    ground = table.scenario.ground
    roads = ground.roads(mover.at, closed_areas(table.state, table.scenario))
    halts = {unit.at for unit in halting}
    here, entered = mover.at, []
    for there in roads.path(quarry.at):
        if roads.costs[there] > factors or not halts.isdisjoint(ground.beside[here]):
            break
        entered.append(here := there)
    return entered


def follow(table: Game, mover: Unit, quarry: Unit, areas: Sequence[str]) -> None:
    if areas:
        table.move(mover, areas[-1], via=areas[:-1], how=f"advances on the nearest enemy, {quarry.name}, to")
