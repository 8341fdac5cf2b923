"""What follows from an umpire's edit."""

from hotwash.domain.rulesets.angola import stacks
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.losses import eliminate
from hotwash.domain.rulesets.angola.options import wild_weasels
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import SIDES


def settle(table: Game) -> None:
    """After an umpire's edit: spent units go, every stack has a top unit, and towns change hands."""
    for unit in [unit for unit in table.state.units.values() if not unit.strength]:
        eliminate(table, unit)
    for side in SIDES:
        for place, stack in sorted(Front(table.state, table.scenario, side).friends.items()):
            stacks.uncover(table, place, side)
            stacks.take_town(table, stack[0])
            for unit in stack:
                if unit.seen_by and wild_weasels.must_be_on_top(table, unit):
                    stacks.show(table, unit)
