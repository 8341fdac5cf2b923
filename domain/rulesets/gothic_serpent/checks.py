"""The game system: two dice, and count those that make the target number."""

from hotwash.domain.kit import Unit
from hotwash.domain.rulesets.gothic_serpent.scenario import Game


def check(table: Game, unit: Unit, rule: str, against: Unit | None = None) -> int:
    """The number of successes: 0, 1 or 2."""
    if unit.kind != "clump":
        target = table.scenario.target_of.get(unit.kind, 0)
    elif table.reading("clump-target") == "under":
        target = max(unit.strength - 1, 0)
    else:
        target = unit.strength
    return table.roll(rule, unit, 2, against=against, target=min(target, 6)).total
