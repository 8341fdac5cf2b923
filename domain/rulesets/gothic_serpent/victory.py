"""The mission: extraction, the score, and whether the Ranger Creed was kept."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from hotwash.domain.kit import Casualty, Objective, Unit, Verdict, procedure
from hotwash.domain.rulesets.gothic_serpent import carrying, creed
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
    abandoned = man.fate == LEFT and (score.still_in_city is None or not man.carrier)
    return (points + score.left_behind, "Casualty left behind") if abandoned else (points, reason)


def _score_the_stranded(table: Game, stranded: Sequence[Unit]) -> None:
    """Each man in the city counts by the share of the way out that he still has to go."""
    state, raid, score = table.state, table.scenario, table.scenario.score
    if score.still_in_city is None:
        for unit in stranded:
            table.score(US, score.left_behind * unit.strength, "score", "Fit men left behind", unit=unit.id)
        return
    steps = raid.board.distances(raid.city.exit)
    whole_way = steps[raid.map.front.street] + 1
    men = prisoners = Fraction()
    for unit in stranded:
        to_go = Fraction(min(steps[unit.at] + 1, whole_way), whole_way)
        carried = carrying.in_care_of(state, unit)
        escorted = sum(man.status == "prisoner" for man in carried)
        men += to_go * (unit.strength + len(carried) - escorted)
        prisoners += (1 - to_go) * escorted
    table.score(US, floor(score.prisoner * prisoners), "score", "Prisoners part of the way out")
    table.score(US, floor(score.still_in_city * men), "score", "Men still in the city")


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
    _score_the_stranded(table, stranded)
    for man in list(state.casualties.values()):
        if not man.fate and (man.status == "prisoner" or (man.side == US and man.men)):
            account_for(table, table.set_casualty(man, fate=LEFT))
    ours = [man for man in state.casualties.values() if man.side == US]
    prisoners = sum(man.status == "prisoner" and man.fate == EXTRACTED for man in state.casualties.values())
    all_out = not stranded and not any(man.fate == LEFT for man in ours)
    creed_kept = all_out and creed.BREACHES not in state.markers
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
