"""Attending and carrying casualties, recovering bodies, escorting prisoners, and riders who lose their vehicle."""

import sys
from collections.abc import Sequence
from typing import Final, TypedDict

from hotwash.domain.kit import Casualty, State, Unit, procedure
from hotwash.domain.rulesets.gothic_serpent.scenario import Game, Raid
from hotwash.domain.rulesets.gothic_serpent.units import (
    AIRCRAFT,
    US,
    convoy_street,
    fighters,
    humvees,
    in_convoy,
    is_flying,
    on_foot,
    teams,
)

URGENCY: Final = {"prisoner": 0, "stable": 1, "dead": 2}
"""Those who have to be brought out, in the order in which they are taken up."""
_CARED_FOR: Final = tuple(URGENCY)


class Whereabouts(TypedDict):
    """Who carries a casualty, or where he lies."""

    carrier: str | None
    place: str | None


def in_care_of(state: State, unit: Unit) -> list[Casualty]:
    """The casualties, bodies and prisoners in a unit's care."""
    name = unit.id
    return [man for man in state.with_status(*_CARED_FOR) if man.carrier == name and _needs_care(man)]


def lying_at(state: State, place: str) -> list[Casualty]:
    """Those who are here, and whom nobody has."""
    return [man for man in state.with_status(*_CARED_FOR) if man.place == place and _needs_care(man)]


def in_need(state: State) -> list[Casualty]:
    """All who have yet to be brought out."""
    return [man for man in state.with_status(*_CARED_FOR) if _needs_care(man)]


def uncollected(state: State) -> list[Casualty]:
    return [man for man in in_need(state) if man.place]


def _needs_care(man: Casualty) -> bool:
    return not man.fate and (man.side == US or man.status == "prisoner")


def free_hands(state: State, team: Unit) -> int:
    return team.strength - sum(man.status != "prisoner" for man in in_care_of(state, team))


def can_take(state: State, team: Unit, men: Sequence[Casualty]) -> list[Casualty]:
    """Those of these men whom a team could add to its load: every prisoner, and a casualty for each free man."""
    casualties = sorted((man for man in men if man.status != "prisoner"), key=lambda man: URGENCY[man.status])
    return [man for man in men if man.status == "prisoner"] + casualties[: max(free_hands(state, team), 0)]


def free_seats(state: State, raid: Raid) -> int:
    """What room the convoy has for more riders, casualties and prisoners. Its crews have their own seats."""
    if raid.house_rules.seats is None:
        return sys.maxsize
    vehicles = {humvee.id for humvee in humvees(state)}
    riding = sum(team.strength for team in teams(state) if in_convoy(team))
    carried = sum(man.carrier in vehicles and man.unit not in vehicles for man in in_need(state))
    return raid.house_rules.seats * len(vehicles) - riding - carried


def put_in_convoy(table: Game, men: Sequence[Casualty]) -> None:
    """As many of these men as there is room for: prisoners, then the living, then the dead."""
    room = max(free_seats(table.state, table.scenario), 0)
    seated = sorted(men, key=lambda man: URGENCY[man.status])[:room]
    pass_to(table, humvees(table.state)[0], [man for man in men if man in seated])


def takers(state: State, team: Unit) -> list[Unit]:
    """The teams that this one could hand somebody over to."""
    men = in_care_of(state, team)
    here = [other for other in teams(state, {team.place}) if other is not team and on_foot(other)]
    return [other for other in here if can_take(state, other, men)]


def would_abandon(state: State, leaving: Sequence[Unit]) -> bool:
    """Whether a stable man lies here who would have no team, and not the convoy, to attend him."""
    place = leaving[0].at
    if not any(man.status == "stable" for man in lying_at(state, place)):
        return False
    others = [unit for unit in fighters(state, US, {place}) if unit not in leaving]
    return all(map(is_flying, others))


def whereabouts(state: State, team: Unit, casualty: Casualty) -> Whereabouts:
    """Where a team's own casualty goes: into its vehicle, or onto its men's backs if it has any left."""
    if is_flying(team) and team.traits.text("aboard") in state.units:
        return {"carrier": team.traits.text("aboard"), "place": None}
    if in_convoy(team) and team.place and team.place == convoy_street(state):
        return {"carrier": humvees(state)[0].id, "place": None}
    if team.in_play and team.strength:
        return {"carrier": team.id, "place": None}
    return {"carrier": casualty.carrier, "place": casualty.place}


def pass_to(table: Game, unit: Unit, men: Sequence[Casualty]) -> None:
    for man in men:
        table.set_casualty(man, carrier=unit.id, place=None)


def collect(table: Game, team: Unit) -> None:
    table.cite("carrying")
    pass_to(table, team, can_take(table.state, team, lying_at(table.state, team.at)))


def hand_over(table: Game, team: Unit, among: Sequence[Unit], or_else: tuple[str, str]) -> bool:
    """Return whether a team was chosen."""
    state, prompt = table.state, f"Which team does {team.name} hand over to?"
    if taker := table.pick("carrying", team, "taker", prompt, among, or_else=or_else):
        pass_to(table, taker, can_take(state, taker, in_care_of(state, team)))
    return taker is not None


@procedure
def update_load(table: Game, unit: Unit) -> None:
    """After a loss, a unit puts down those whom it can no longer carry. With nobody left, it is out of the game."""
    state = table.state
    table.cite("carrying")
    if unit.in_play and not unit.strength and unit.kind not in AIRCRAFT:
        table.remove(unit, "out of action" if unit.side == US else "wiped out")
        put_down_stranded_riders(table)
    men = sorted(in_care_of(state, unit), key=lambda man: URGENCY[man.status])
    if not unit.in_play:
        dropped = men
    elif on_foot(unit) and unit.kind not in AIRCRAFT:
        dropped = [man for man in men if man.status != "prisoner"][unit.strength :]
    else:
        return
    if dropped and in_convoy(unit) and unit.place and unit.place == convoy_street(state):
        pass_to(table, humvees(state)[0], dropped)
    else:
        for man in dropped:
            table.set_casualty(man, carrier=None, place=unit.place)


def put_down_stranded_riders(table: Game) -> None:
    """A team whose convoy or Black Hawk is no longer where it is, or has no room for it, goes on foot."""
    state = table.state
    street = convoy_street(state)
    for team in state.units.values():
        if "aboard" in team.traits:
            ride = state.units.get(team.traits.text("aboard"))
            if team.place != (ride and ride.place if is_flying(team) else street):
                table.cite("convoy")
                table.change(team, aboard=None)
    while free_seats(state, table.scenario) < 0 and (riding := [team for team in teams(state) if in_convoy(team)]):
        _give_up_seats(table, max(riding, key=lambda team: team.strength))


@procedure
def _give_up_seats(table: Game, team: Unit) -> None:
    table.apply("seats", "full", f"The convoy has no room left for {team.name}, which gets out.", unit=team)
    table.change(team, aboard=None)
