"""Melee."""

from hotwash.domain.kit import Objection, Unit, procedure
from hotwash.domain.rulesets.gothic_serpent import falling_back, medic
from hotwash.domain.rulesets.gothic_serpent.checks import check
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.sight import in_contact
from hotwash.domain.rulesets.gothic_serpent.units import can_fight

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
            Objection("contact", f"{team.id} is not in contact with {word}.") if word in state.units else None
        ),
    )
    melee(table, team, target)


@procedure
def melee(table: Game, attacker: Unit, target: Unit) -> None:
    match check(table, attacker, "melee", target):
        case 0:
            medic.take_casualties(table, attacker, 1, target, HAND_TO_HAND)
        case 1 if attacker.strength > target.strength:
            loser, winner = (target, attacker) if table.reading("melee-casualty") == "target" else (attacker, target)
            medic.take_casualties(table, loser, 1, winner, HAND_TO_HAND)
        case 2:
            medic.take_casualties(table, target, 1, attacker, HAND_TO_HAND)
            retreating = attacker if table.reading("melee-retreat") == "attacker" else target
            if can_fight(retreating):
                falling_back.retreat(table, retreating)
