"""Casualties, and the Medic check that each US casualty gets at once."""

from collections.abc import Sequence

from hotwash.domain.kit import Casualty, State, Unit, procedure
from hotwash.domain.rulesets.gothic_serpent import carrying, victory
from hotwash.domain.rulesets.gothic_serpent.checks import SUCCESSES, check
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.units import US, can_fight, on_foot

_FATES = (
    "is dead, and his body must be recovered",
    "is stable, and must be kept in cover and attended",
    "is patched up, and fights on",
)


@procedure
def take_casualties(table: Game, unit: Unit, men: int, hit_by: Unit | None = None, weapon: str | None = None) -> None:
    if unit.side == US:
        treat(table, [table.casualty(unit, "hit", hit_by=hit_by, weapon=weapon) for _ in range(men)])
        return
    # Nobody comes back for the militia's fallen, so they do not lie on the map.
    table.casualty(unit, "fallen", men=men, hit_by=hit_by, weapon=weapon, lies=False)
    if not unit.strength:
        table.remove(unit, "wiped out")


def untreated(state: State) -> list[Casualty]:
    """The men who have been hit, and have yet to get their check."""
    hit = state.with_status("hit")
    return [man for man in hit if man.side == US and not man.fate] if hit else []


@procedure
def treat(table: Game, casualties: Sequence[Casualty]) -> None:
    state = table.state
    hit = {casualty.unit: state.units.get(casualty.unit) or state.gone[casualty.unit] for casualty in casualties}
    for casualty in casualties:
        medic(table, hit[casualty.unit], casualty)
    for team in hit.values():
        if can_fight(team) and on_foot(team):
            # Men who were patched up after the others fell are there to carry them.
            lying = [man for man in carrying.lying_at(state, team.at) if man.unit == team.id]
            table.cite("carrying")
            carrying.pass_to(table, team, carrying.can_take(state, team, lying))
        carrying.update_load(table, team)


@procedure
def medic(table: Game, team: Unit, casualty: Casualty) -> None:
    """A team treats its casualty at once."""
    match check(
        table, team, "medic", explain=lambda got: f"With {SUCCESSES[got]}, the man of {team.name} {_FATES[got]}."
    ):
        case 0:
            casualty = table.set_casualty(casualty, "dead", **carrying.whereabouts(table.state, team, casualty))
        case 1:
            casualty = table.set_casualty(casualty, "stable", **carrying.whereabouts(table.state, team, casualty))
        case _:
            casualty = table.set_casualty(casualty, "patched-up", men=0, place=None, carrier=None)
    victory.account_for(table, casualty)
