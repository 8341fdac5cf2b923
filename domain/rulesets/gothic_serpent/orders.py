"""US teams act: one action each, in any order."""

from hotwash.domain.kit import Objection, State, Unit, procedure
from hotwash.domain.rulesets.gothic_serpent import carrying, convoy, fire, melee, movement, support, take_down, victory
from hotwash.domain.rulesets.gothic_serpent.permissions import ACTIONS, bars, must_find_cover, yet_to_act
from hotwash.domain.rulesets.gothic_serpent.scenario import RaidTable
from hotwash.domain.rulesets.gothic_serpent.units import MILITIA, NOT_TEAMS, US, riders, teams

DONE = "done"


def us_teams_act(table: RaidTable) -> bool:
    state, raid = table.state, table.scenario
    waiting = yet_to_act(state, teams(state))
    if not waiting:
        return False
    ride = raid.air.snipers_ride
    hints = {team.id: team.place or "" for team in waiting}
    if ride in state.units and ride not in state.acted and riders(state, ride):
        hints[ride] = "move the snipers' Black Hawk, which is free"
    exposed = must_find_cover(state, raid, waiting)
    if len(hints) > 1 and not exposed:
        hints[DONE] = "all the other teams hold"
    word = table.choose(
        "us-act",
        US,
        "unit",
        "Which team acts next?",
        list(hints),
        hints=hints,
        why_not=lambda word: _cannot_act(state, word, exposed),
    )
    if word == DONE:
        return False
    unit = state.units[word]
    table.act(unit)
    if word == ride:
        movement.fly_snipers(table, unit)
    else:
        give_order(table, unit)
    return True


def _cannot_act(state: State, word: str, exposed: list[Unit]) -> Objection | None:
    if word == DONE and exposed:
        return Objection("securing", f"{exposed[0].id} has a stable man in the open, and must act first.")
    if (unit := state.anyone(word)) is None:
        return None
    if not unit.in_play:
        return Objection("us-act", f"{word} is {unit.fate}.")
    if unit.side == MILITIA:
        return Objection("militia-act", f"{word} is militia, and acts by its own table.")
    if not yet_to_act(state, [unit]):
        return Objection("us-act", f"{word} has already acted in this turn.")
    if unit.kind in NOT_TEAMS:
        return Objection("support-cards", f"{word} acts in the support phase, for a team that holds its card.")
    return Objection("us-act", f"{word} is not on the table.")


@procedure
def give_order(table: RaidTable, team: Unit, *, reacting: bool = False) -> None:
    """One action, in the team's own turn or as a reaction."""
    barred = bars(table.state, table.scenario, team, reacting=reacting)
    action = table.choose(
        "react" if reacting else "us-act",
        team,
        "action",
        f"{team.name} reacts with an action. What does it do?" if reacting else f"What does {team.name} do?",
        [action for action in ACTIONS if action not in barred],
        hints=ACTIONS,
        why_not=lambda word: (bar := barred.get(word)) and Objection(bar[0], f"{team.id} {bar[1]}."),
    )
    if action != "hold":
        movement.show_itself(table, team)
        _carry_out(table, team, action, reacting)


def _carry_out(table: RaidTable, team: Unit, action: str, reacting: bool) -> None:
    match action:
        case "fire":
            fire.choose_target_and_fire(table, team)
        case "move":
            movement.move(table, team, provokes=not reacting)
        case "combine":
            take_down.combine(table, team)
        case "take-down":
            take_down.try_again(table, team, alone=reacting)
        case "melee":
            melee.choose_target_and_attack(table, team)
        case "call-support":
            support.call_support(table, team)
        case "call-convoy":
            convoy.call_convoy(table, team)
        case "collect":
            carrying.collect(table, team)
        case "hand-over":
            carrying.hand_over(table, team)
        case "load":
            convoy.load(table, team)
        case "board":
            convoy.board(table, team)
        case "alight":
            convoy.alight(table, team)
        case "leave":
            victory.extract(table, [team])
