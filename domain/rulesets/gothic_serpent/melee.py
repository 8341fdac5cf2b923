"""Melee."""

from hotwash.domain.kit import Objection, Unit, procedure
from hotwash.domain.rulesets.gothic_serpent import falling_back, medic
from hotwash.domain.rulesets.gothic_serpent.checks import check
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.sight import in_contact
from hotwash.domain.rulesets.gothic_serpent.units import can_fight, head_count

HAND_TO_HAND = "hand to hand"


def choose_target_and_attack(table: Game, team: Unit) -> None:
    state = table.state
    target = table.pick(
        "melee",
        team,
        "target",
        f"Whom does {team.name} attack?",
        in_contact(state, team),
        why_not=lambda word: (
            Objection("contact", f"{team.name} is not in contact with {state.units[word].name}.")
            if word in state.units
            else None
        ),
    )
    melee(table, team, target)


@procedure
def melee(table: Game, attacker: Unit, target: Unit) -> None:
    match check(table, attacker, "melee", target, explain=lambda got: _explain(table, attacker, target, got)):
        case 0:
            medic.take_casualties(table, attacker, 1, target, HAND_TO_HAND)
        case 1 if attacker.strength > target.strength:
            loser, winner = _loser_and_winner(table, attacker, target)
            medic.take_casualties(table, loser, 1, winner, HAND_TO_HAND)
        case 2:
            medic.take_casualties(table, target, 1, attacker, HAND_TO_HAND)
            if can_fight(retreating := _retreating(table, attacker, target)):
                falling_back.retreat(table, retreating)


def _loser_and_winner(table: Game, attacker: Unit, target: Unit) -> tuple[Unit, Unit]:
    return (target, attacker) if table.reading("melee-casualty") == "target" else (attacker, target)


def _retreating(table: Game, attacker: Unit, target: Unit) -> Unit:
    return attacker if table.reading("melee-retreat") == "attacker" else target


def _explain(table: Game, attacker: Unit, target: Unit, successes: int) -> str:
    if successes == 0:
        return f"{attacker.name} is the attacker, so with no success it loses a man."
    if successes == 2:
        return f"Two successes cost {target.name} a man, and {_retreating(table, attacker, target).name} must retreat."
    numbers = f"{attacker.name} has {head_count(attacker.strength)} against {target.strength}"
    if attacker.strength > target.strength:
        return f"{numbers}, so one success costs {_loser_and_winner(table, attacker, target)[0].name} a man."
    return f"{numbers}, and does not outnumber {target.name}, so one success does nothing."
