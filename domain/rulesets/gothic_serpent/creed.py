"""The Ranger Creed in play: a stable man who is left with nobody to attend him."""

from hotwash.domain.rulesets.gothic_serpent import carrying
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.units import US, fighters, is_flying

ALONE = "_alone"
BREACHES = "_left-unattended"


def note_unattended(table: Game) -> None:
    """A man who is alone at the end of two turns running is a breach. The turn between is the chance to reach him."""
    state, points = table.state, table.scenario.score.unattended
    if points is None:
        return
    attended = {unit.place for unit in fighters(state, US) if not is_flying(unit)}
    alone = [man for man in carrying.uncollected(state) if man.status == "stable" and man.place not in attended]
    for man in alone:
        if man.place and man.id in state.markers.words(ALONE) and man.id not in state.markers.words(BREACHES):
            where = table.scenario.board.name(man.place)
            table.apply("unattended", "breach", f"A stable man of {man.name} has lain alone at {where} for a turn.")
            table.score(US, points, "score", "Stable man left unattended", unit=man.unit)
            table.mark(BREACHES, (*state.markers.words(BREACHES), man.id))
    table.cite("unattended")
    table.mark(ALONE, tuple(man.id for man in alone) or None)
