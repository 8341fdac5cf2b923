"""C, German jitter fire."""

from hotwash.domain.kit import Outcome, Unit
from hotwash.domain.rulesets.st_nazaire.losses import lose
from hotwash.domain.rulesets.st_nazaire.scenario import Game

OPTION = "jitter-fire"


def jitter(table: Game, firer: Unit, shot: Outcome) -> None:
    """A natural 6 that hits nobody costs the Stosstrupp that rolled it a point."""
    if not table.option(OPTION) or shot.faces != (6,) or shot.result != "miss":
        return
    if firer.kind == "stosstrupp":
        text = f"{firer.name} has missed with a natural 6, and shoots at its own men in the dark."
        table.apply("jitter-fire", "own-men", text, unit=firer)
        lose(table, firer, 1, weapon="jitter fire")
    else:
        table.apply("jitter-troops-only", "no-effect", f"{firer.name} fires wild, and harms nobody.", unit=firer)
