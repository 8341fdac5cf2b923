"""Men brought home, and the result."""

from collections.abc import Iterable

from hotwash.domain.kit import Objective, State, Unit, Verdict
from hotwash.domain.rulesets.st_nazaire.losses import write_off
from hotwash.domain.rulesets.st_nazaire.options.locks import caisson_open
from hotwash.domain.rulesets.st_nazaire.scenario import Game, Raid
from hotwash.domain.rulesets.st_nazaire.targets import destroyed, effects, stands
from hotwash.domain.rulesets.st_nazaire.torpedoes import delayed_action
from hotwash.domain.rulesets.st_nazaire.units import BRITISH, GERMAN, passengers, yet_to_land

_BY_SEA, _OVERLAND = "on the way home", "away to Spain"


def note_passage(table: Game, boat: Unit, zones: Iterable[str]) -> None:
    """A boat has gone in once she has been in a zone with a landing place."""
    if any(zone in table.scenario.map.landings.values() for zone in zones):
        table.change(boat, _went_in=True)


def went_in(boat: Unit) -> bool:
    return boat.traits.flag("_went_in")


def sail_home(table: Game, boat: Unit) -> None:
    # Without this the best plan would be to send the launches home on the first turn.
    turned_back = not went_in(boat) or bool(yet_to_land(table.state, boat))
    if turned_back:
        why = "has not landed her party" if went_in(boat) else "never went in"
        table.apply("turning-back", "no-points", f"{boat.name} {why}, and scores nothing.", unit=boat)
    for unit in [*passengers(table.state, boat), boat]:
        table.remove(unit, _BY_SEA)
        if unit.traits.flag("landed") or (unit is boat and not turned_back):
            _score_men(table, unit)


def walk_home(table: Game, party: Unit) -> None:
    table.remove(party, _OVERLAND)
    _score_men(table, party)


def _score_men(table: Game, unit: Unit) -> None:
    table.score(BRITISH, table.scenario.score.home * unit.strength, "victory-points", "Men brought home", unit=unit.id)


def men_home(state: State, raid: Raid) -> int:
    points = sum(unit.strength for unit in state.gone.values() if unit.fate in (_BY_SEA, _OVERLAND))
    return raid.score.men_in_a_point * points


def finish(table: Game) -> Verdict:
    """Whoever is left is taken prisoner. Then the fuses run out, and the score is set against the par."""
    state, raid = table.state, table.scenario
    table.cite("daybreak")
    for unit in state.units_of(BRITISH):
        write_off(table, unit, "captured", "taken prisoner")
    caisson = raid.locks.caisson
    if "charge" in state.markers and stands(state, caisson) and not caisson_open(state):
        effects(table, "charge", BRITISH, caisson, raid.sea.charge)
    delayed_action(table)
    points, men = state.vp[BRITISH], men_home(state, raid)
    won = points > raid.par
    mark, aim = ("par", "Beat the par") if raid.score.handicap else ("history", "Beat the historical score")
    return Verdict(
        f"The raid {'beats' if won else 'does not beat'} {mark}: {points} points against {raid.par}, "
        f"with {men} men home.",
        BRITISH if won else GERMAN,
        (
            Objective(side=BRITISH, text=aim, met=won),
            Objective(side=BRITISH, text="Destroy the Southern Caisson", met=destroyed(state, caisson)),
            Objective(side=BRITISH, text="Bring home as many men as in 1942", met=men >= raid.score.historical_men),
        ),
    )
