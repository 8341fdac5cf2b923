"""What a move sets off: the rolls that the unit must make where it stops, and then the enemy's reactions."""

from hotwash.domain.kit import Unit
from hotwash.domain.rulesets.homebrew import actions, hiding
from hotwash.domain.rulesets.homebrew.actions import Eligibility
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.gamefile import Game
from hotwash.domain.rulesets.homebrew.resolution import Resolution

PASS = "pass"


def after_move(table: Game, mover: Unit) -> None:
    rules = table.scenario.movement
    if not (rules and (rules.automatic or rules.reactions)):
        return
    hiding.spot(table)
    resolution = Resolution(table)
    for name in rules.automatic:
        roll_automatic(resolution, name, mover)
    for name in rules.reactions:
        for side in table.scenario.sides:
            if side != mover.side:
                _react(resolution, name, side, mover)


def roll_automatic(resolution: Resolution, name: str, unit: Unit) -> None:
    """An action or a table that nobody orders, if it applies to this unit."""
    table = resolution.table
    state, game = table.state, table.scenario
    if not unit.in_play:
        return
    if name in game.tables or Eligibility(state, game, name, unit.side).able(unit):
        resolution.carry_out(name, Facts.of(state, game, unit))


def _react(resolution: Resolution, name: str, side: str, mover: Unit) -> None:
    """Each unit that could take the action against the mover may do so, once."""
    table, reacted = resolution.table, set[str]()
    while mover.in_play and mover.is_seen_by(side):
        eligible = Eligibility(table.state, table.scenario, name, side)
        fresh = (unit for unit in table.state.units_of(side) if unit.id not in reacted and unit.strength)
        if not (
            able := [unit for unit in fresh if not (eligible.objection(unit) or eligible.out_of_reach(unit, mover))]
        ):
            return
        with hiding.discreetly(table, side):
            unit = table.pick(name, side, "react", f"Who reacts to {mover.name}?", able, or_else=(PASS, "nobody more"))
        if unit is None:
            return
        reacted.add(unit.id)
        actions.carry_out(resolution, eligible, [unit], mover)
