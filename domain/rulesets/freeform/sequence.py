"""The turn sequence. The scenario names the phases, and each is played in the same way."""

from hotwash.domain.kit import SETUP
from hotwash.domain.rulesets.freeform import orders, setup
from hotwash.domain.rulesets.freeform.scenario import Game


def step(table: Game) -> None:
    if table.state.phase == SETUP:
        setup.set_up(table)
    else:
        orders.record(table, next(iter(table.scenario.sides)))
