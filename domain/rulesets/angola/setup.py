"""Set-up: the starting forces, towns and points."""

from hotwash.domain.rulesets.angola import reinforcements, stacks
from hotwash.domain.rulesets.angola.forces import FLYING
from hotwash.domain.rulesets.angola.front import towns_of
from hotwash.domain.rulesets.angola.options import psywar
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import SIDES


def set_up(table: Game) -> None:
    scenario = table.scenario
    table.cite("set-up")
    for name, force in scenario.units.items():
        starts = force.at or (scenario.symbols[force.kind] in FLYING and not force.turn and not force.optional)
        if starts and name not in table.state.units:
            reinforcements.bring(table, name, scenario.place(force.at) if force.at else None)
    for side in SIDES:
        table.mark(towns_of(side), tuple(sorted(n for n, town in scenario.map.towns.items() if town.holder == side)))
    for holder, points in scenario.score.start.items():
        table.score(holder, points, "set-up", "Starting points")
    stacks.tidy(table)
    psywar.deploy(table)
    table.end_phase()
