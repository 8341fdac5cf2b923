"""The game system: two dice, and count those that make the target number."""

from collections.abc import Callable

from hotwash.domain.kit import Unit
from hotwash.domain.rulesets.gothic_serpent.scenario import Game

SUCCESSES = ("no success", "one success", "two successes")


def check(table: Game, unit: Unit, rule: str, against: Unit | None = None, *, explain: Callable[[int], str]) -> int:
    """The number of successes: 0, 1 or 2. `explain` is given it, and states the facts that decide what it does."""
    if unit.kind != "clump":
        target = table.scenario.target_of.get(unit.kind, 0)
    elif table.reading("clump-target") == "under":
        target = max(unit.strength - 1, 0)
    else:
        target = unit.strength
    return table.roll(
        rule, unit, 2, against=against, target=min(target, 6), explain=lambda result: explain(int(result))
    ).total
