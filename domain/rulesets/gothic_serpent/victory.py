"""The mission: extraction, the score, and whether the Ranger Creed was kept."""

from collections.abc import Sequence

from hotwash.domain.kit import Casualty, Objective, Unit, Verdict, procedure
from hotwash.domain.rulesets.gothic_serpent import carrying
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.tables import Score
from hotwash.domain.rulesets.gothic_serpent.units import (
    AIRCRAFT,
    US,
    any_on_the_ground,
    fighters,
    humvees,
    is_flying,
    teams,
)

EXTRACTED = "extracted"
LEFT = "left"


@procedure
def extract(table: Game, units: Sequence[Unit]) -> None:
    """These units get out, with everyone in their care."""
    table.cite("extraction")
    for unit in units:
        _bring_out(table, unit)
        table.remove(unit, EXTRACTED)


def _bring_out(table: Game, unit: Unit) -> None:
    for man in carrying.in_care_of(table.state, unit):
        account_for(table, table.set_casualty(man, fate=EXTRACTED))


@procedure
def account_for(table: Game, man: Casualty) -> None:
    """Bring the ledger into line with a man's record, whether the rules changed it or the umpire did."""
    points, reason = _points_for(table.scenario.score, man)
    marker = f"_scored-{man.id}"
    if change := points - table.state.markers.number(marker):
        table.cite("score")
        table.score(US, change, "score", reason, unit=man.unit)
        table.mark(marker, points or None)


def _points_for(score: Score, man: Casualty) -> tuple[int, str]:
    if man.status == "prisoner" and man.fate == EXTRACTED:
        return score.prisoner, "Prisoner extracted"
    if man.side != US or man.status not in ("hit", "stable", "dead"):
        return 0, "Casualty record corrected"
    points, reason = (score.dead, "Man killed") if man.status == "dead" else (score.wounded, "Man wounded")
    return (points + score.left_behind, "Casualty left behind") if man.fate == LEFT else (points, reason)


def finish(table: Game) -> Verdict:
    state, raid = table.state, table.scenario
    table.cite("end-of-play")
    if not any_on_the_ground(state):
        extract(table, humvees(state))
    extract(table, [team for team in teams(state) if is_flying(team)])
    for unit in state.units.values():
        if unit.kind in AIRCRAFT or unit.place is None:
            _bring_out(table, unit)
    stranded = fighters(state, US)
    for unit in stranded:
        table.score(US, raid.score.left_behind * unit.strength, "score", "Fit men left behind", unit=unit.id)
    for man in list(state.casualties.values()):
        if not man.fate and (man.status == "prisoner" or (man.side == US and man.men)):
            account_for(table, table.set_casualty(man, fate=LEFT))
    ours = [man for man in state.casualties.values() if man.side == US]
    prisoners = sum(man.status == "prisoner" and man.fate == EXTRACTED for man in state.casualties.values())
    creed_kept = not stranded and not any(man.fate == LEFT for man in ours)
    haul = (
        "Every target was"
        if prisoners >= raid.militia.targets
        else "Some targets were"
        if prisoners
        else "No target was"
    )
    return Verdict(
        f"{haul} extracted, and the Ranger Creed was {'kept' if creed_kept else 'broken'}.",
        objectives=(
            Objective(side=US, text="Extract a prisoner", met=prisoners > 0),
            Objective(side=US, text="Extract every target", met=prisoners >= raid.militia.targets),
            Objective(side=US, text="Leave no man behind", met=creed_kept),
            Objective(side=US, text="Have no man killed", met=not any(man.status == "dead" for man in ours)),
        ),
    )
