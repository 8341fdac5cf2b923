"""Call Support, the support deck, the convoy's card, and the helicopters' Support checks."""

from typing import Final

from hotwash.domain.kit import Objection, State, Unit, procedure, titled
from hotwash.domain.rulesets.gothic_serpent import falling_back, medic, reinforcements
from hotwash.domain.rulesets.gothic_serpent.checks import SUCCESSES, check
from hotwash.domain.rulesets.gothic_serpent.scenario import CONVOY, Game, Raid
from hotwash.domain.rulesets.gothic_serpent.units import AIRCRAFT, MILITIA, US, can_fight, fighters, target_hint

CONVOY_CARD: Final = "convoy-card"


def deck(state: State, raid: Raid) -> list[str]:
    """The helicopters whose cards are neither in a player's hand nor in the holding deck."""
    ride = raid.air.snipers_ride
    return [
        unit.id
        for unit in state.of_kinds(AIRCRAFT)
        if unit.id != ride and "caller" not in unit.traits and "holding" not in unit.traits
    ]


def gets_through(table: Game, team: Unit) -> bool:
    """The Call Support check."""
    successes = check(table, team, "call-support", explain=lambda got: _explain_call(team, got))
    if successes == 1 and not team.traits.flag("leader"):
        table.apply("kit", "no-leader", f"{team.name} is not a command team, so it gets no card.", unit=team)
        return False
    return successes > 0


def _explain_call(team: Unit, successes: int) -> str:
    if successes != 1:
        return "Two successes get support for any team." if successes else "With no success, no support is free."
    if team.traits.flag("leader"):
        return f"{team.name} is a Team Leader, so one success gets support."
    return "One success gets support only for a Team Leader."


def call_support(table: Game, team: Unit) -> None:
    if gets_through(table, team):
        card = table.draw("call-support", team, "support-deck", deck(table.state, table.scenario))
        table.change(table.state.units[card], caller=team.id)


def call_convoy(table: Game, team: Unit) -> None:
    if gets_through(table, team):
        table.mark(CONVOY_CARD, team.id)


def helicopters_act(table: Game) -> bool:
    """Empty the holding box, then fly the Little Birds, then the Black Hawks."""
    state = table.state
    if CONVOY in state.acted:
        return False
    fleet = [unit for unit in state.of_kinds(AIRCRAFT) if unit.id not in state.acted]
    if rested := [bird for bird in fleet if "holding" in bird.traits]:
        for bird in rested:
            table.apply("support-cards", "available", f"{bird.name} has rearmed: its card is back in the deck.")
            table.change(bird, holding=None)
        return True
    if called := [helicopter for helicopter in fleet if "caller" in helicopter.traits]:
        helicopter = min(called, key=lambda unit: unit.kind != "little-bird")
        table.act(helicopter)
        _fly(table, helicopter)
    return bool(called)


def _fly(table: Game, helicopter: Unit) -> None:
    state = table.state
    caller = state.units.get(helicopter.traits.text("caller"))
    target = _choose_target(table, caller, helicopter) if caller and can_fight(caller) else None
    if caller and target:
        table.cite("support-cards")
        table.move(helicopter, target.at, how="flies in over")
        support(table, caller, helicopter, target)
    else:
        table.apply("air-support", "unused", f"{helicopter.name} makes no attack, and its card goes back.")
    table.cite("support-cards")
    if target and helicopter.kind == "little-bird":
        table.move(helicopter, None, how="pulls away")
        table.change(helicopter, holding=True, caller=None)
    else:
        table.change(helicopter, caller=None)


def _choose_target(table: Game, caller: Unit, helicopter: Unit) -> Unit | None:
    targets = fighters(table.state, MILITIA)
    if not targets:
        return None
    return table.pick(
        "air-support",
        caller,
        "target",
        f"{caller.name} holds the card for {helicopter.name}. Whom does it attack?",
        targets,
        or_else=("none", "no attack"),
        hint=lambda enemy: target_hint(table, enemy),
        why_not=lambda word: (
            Objection(
                "air-support",
                f"{table.state.units[word].name} is not a clump or technical in the streets or buildings.",
            )
            if word in table.state.units
            else None
        ),
    )


@procedure
def support(table: Game, caller: Unit, helicopter: Unit, target: Unit) -> None:
    little_bird = helicopter.kind == "little-bird"
    successes = check(table, caller, "support", target, explain=lambda got: _explain(helicopter, target, got))
    if table.scenario.house_rules.helicopters_count_as_fire:
        reinforcements.note_fire(table, caller)
    if men := _men_hit(helicopter, target, successes):
        medic.take_casualties(table, target, men, helicopter, "guns and rockets" if little_bird else "door guns")
    if can_fight(target):
        steps = table.scenario.board.distances(target.at)
        held = [unit.place for unit in fighters(table.state, US) if unit.place]
        threat = min(held, key=steps.__getitem__, default=target.at)
        falling_back.regroup(table, target, threat)


def _men_hit(helicopter: Unit, target: Unit, successes: int) -> int:
    little_bird = helicopter.kind == "little-bird"
    match successes:
        case 0:
            return 1 if little_bird else 0
        case 1:
            return target.strength if little_bird else 1
        case _:
            return target.strength


def _explain(helicopter: Unit, target: Unit, successes: int) -> str:
    men = _men_hit(helicopter, target, successes)
    outcome = "is wiped out" if men == target.strength else "loses a man and regroups" if men else "only regroups"
    kind = titled(helicopter.kind)
    return f"{helicopter.name} is a {kind}, so with {SUCCESSES[successes]} {target.name} {outcome}."
