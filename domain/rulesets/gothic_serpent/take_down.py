"""Take Down: searching the target house, room by room."""

from collections.abc import Sequence

from hotwash.domain.kit import Objection, Unit, procedure
from hotwash.domain.rulesets.gothic_serpent import fire, movement, permissions, reinforcements
from hotwash.domain.rulesets.gothic_serpent.checks import check
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.sight import stop_hiding
from hotwash.domain.rulesets.gothic_serpent.units import MILITIA, SEARCHED, occupants, where


def combine(table: Game, team: Unit) -> None:
    """Two Delta teams go into a room on one Move check. It is the action of both."""
    partner = _choose_partner(table, team, permissions.moving_partners(table.state, team))
    movement.move(table, team, partner=partner)


def try_again(table: Game, team: Unit, *, alone: bool) -> None:
    others = [] if alone else permissions.partners(table.state, team)
    partner = _choose_partner(table, team, others, or_else=("alone", "")) if others else None
    if found := occupants(table.state, team.place):
        take_down(table, [team, partner] if partner else [team], found)


def _choose_partner(
    table: Game, team: Unit, among: Sequence[Unit], or_else: tuple[str, str] | None = None
) -> Unit | None:
    state = table.state
    partner = table.pick(
        "combine",
        team,
        "partner",
        f"Which Delta team goes in with {team.name}?",
        among,
        or_else=or_else,
        why_not=lambda word: (
            Objection(
                "pairs",
                f"{state.units[word].name} is not another Delta team that is with {team.name} and has yet to act.",
            )
            if word in state.units
            else None
        ),
    )
    if partner is None:
        return None
    table.cite("pairs")
    table.change(partner, _combined=state.turn)
    stop_hiding(table, partner)
    return partner


@procedure
def enter(table: Game, party: Sequence[Unit]) -> None:
    """Find out who is in the room, if nobody has yet looked, and take them down."""
    state, team, room = table.state, party[0], party[0].at
    if room not in state.markers.words(SEARCHED) and state.markers.words("_house"):
        card = table.deal("occupants", team, "_house")
        table.mark(SEARCHED, (*state.markers.words(SEARCHED), room))
        if card == "occupied" and f"occupants-{room}" not in state.units:
            name, men = f"Group in {table.scenario.board.name(room)}", table.scenario.militia.occupant_men
            table.place(f"occupants-{room}", MILITIA, "clump", room, strength=men, name=name, traits={"wanted": True})
    if found := occupants(state, room):
        take_down(table, party, found)


@procedure
def take_down(table: Game, party: Sequence[Unit], found: Unit) -> None:
    team = party[0]
    delta = sum(member.strength for member in party if member.kind == "delta")
    match check(table, team, "take-down", found, explain=lambda got: _explain(where(table, found), delta, got)):
        case 2:
            _secure(table, team, found)
        case 1 if delta >= 4:
            _secure(table, team, found)
        case _:
            fire.fire(table, found, team)


def _explain(room: str, delta: int, successes: int) -> str:
    if successes == 0:
        return f"With no success, the occupants of {room} open fire."
    if successes == 2:
        return f"Two successes take {room} and a prisoner, whoever goes in."
    if delta >= 4:
        return f"With {delta} Delta going in, one success takes {room} and a prisoner."
    return f"One success needs four Delta, and {delta or 'none'} went in, so the occupants of {room} open fire."


def _secure(table: Game, team: Unit, found: Unit) -> None:
    number = 1 + sum(man.status == "prisoner" for man in table.state.casualties.values())
    table.casualty(found, "prisoner", carrier=team.id, name=f"Target {number}")
    table.remove(found, "overpowered")
    if number == 1:
        reinforcements.raise_alarm(table, table.scenario.reinforcements.first_prisoner, "Word of the arrest gets out")
