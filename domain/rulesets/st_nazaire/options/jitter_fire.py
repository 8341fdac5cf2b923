"""C, German jitter fire."""

from hotwash.domain.rulesets.st_nazaire.losses import lose
from hotwash.domain.rulesets.st_nazaire.scenario import RaidTable
from hotwash.domain.state import Unit
from hotwash.domain.table import Outcome

OPTION = "jitter-fire"


def jitter(table: RaidTable, troop: Unit, shot: Outcome) -> None:
    """A natural 6 that hits nobody costs the Stosstrupp that rolled it a point."""
    if table.option(OPTION) and shot.faces == (6,) and shot.result == "miss":
        table.apply("jitter-fire", "own-men", f"{troop.name} shoots at its own men in the dark.", unit=troop)
        lose(table, troop, 1, by=troop, weapon="jitter fire")
