"""Men brought home, and the result."""

from hotwash.domain.events import Objective
from hotwash.domain.ruleset import Verdict
from hotwash.domain.rulesets.st_nazaire.counters import BRITISH, GERMAN
from hotwash.domain.rulesets.st_nazaire.losses import write_off
from hotwash.domain.rulesets.st_nazaire.scenario import Raid, RaidTable
from hotwash.domain.rulesets.st_nazaire.targets import destroyed, effects, stands
from hotwash.domain.rulesets.st_nazaire.torpedoes import delayed_action
from hotwash.domain.state import State, Unit

_HOME = ("on the way home", "away to Spain")


def come_home(table: RaidTable, unit: Unit, fate: str) -> None:
    table.remove(unit, fate)
    table.score(BRITISH, table.scenario.score.home * unit.strength, "victory-points", "Men brought home", unit=unit.id)


def men_home(state: State, raid: Raid) -> int:
    return raid.score.men_in_a_point * sum(unit.strength for unit in state.gone.values() if unit.fate in _HOME)


def finish(table: RaidTable) -> Verdict:
    """Whoever is left is taken prisoner. Then the fuses run out, and the score is set against history's."""
    state, raid = table.state, table.scenario
    table.cite("daybreak")
    for unit in state.units_of(BRITISH):
        write_off(table, unit, "captured", "taken prisoner")
    caisson = raid.locks.caisson
    if "charge" in state.markers and stands(state, caisson):
        effects(table, "charge", BRITISH, caisson, raid.sea.charge)
    delayed_action(table)
    points, history, men = state.vp[BRITISH], raid.historical_score, men_home(state, raid)
    won = points > history
    return Verdict(
        f"The raid {'beats' if won else 'does not beat'} history: {points} points against {history}, "
        f"with {men} men home.",
        BRITISH if won else GERMAN,
        (
            Objective(side=BRITISH, text="Beat the historical score", met=won),
            Objective(side=BRITISH, text="Destroy the Southern Caisson", met=destroyed(state, caisson)),
            Objective(side=BRITISH, text="Bring home as many men as in 1942", met=men >= raid.score.historical_men),
        ),
    )
