"""Special forces that defend alone choose the combat table."""

from collections.abc import Sequence

from hotwash.domain.kit import Unit
from hotwash.domain.rulesets.angola.scenario import Game


def table_chooser(table: Game, defenders: Sequence[Unit]) -> tuple[str, str] | None:
    """The defending side and this rule, if the choice is theirs. Only the symbol counts, however elite a unit is."""
    symbols = table.scenario.symbols
    if table.option("special-forces") and all(symbols[unit.kind] == "special-forces" for unit in defenders):
        return defenders[0].side, "special-forces"
    return None
