"""US teams act: one action each, in any order."""

from typing import Final, NamedTuple

from hotwash.domain.kit import Objection, Order, State, Unit, procedure
from hotwash.domain.rulesets.gothic_serpent import (
    boarding,
    carrying,
    fire,
    melee,
    movement,
    support,
    take_down,
    victory,
)
from hotwash.domain.rulesets.gothic_serpent.permissions import (
    Bar,
    barred_actions,
    bearers_for,
    must_collect,
    must_find_cover,
    yet_to_act,
)
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.sight import stop_hiding
from hotwash.domain.rulesets.gothic_serpent.units import (
    MILITIA,
    NOT_TEAMS,
    US,
    able,
    has_riders,
    where,
)

DONE = "done"


class Activation(NamedTuple):
    """A team that is to take an action, in its own turn or as a reaction."""

    team: Unit
    reacting: bool


def _objection(team: Unit, bar: Bar | None) -> Objection | None:
    if bar is None:
        return None
    rule, reason = bar
    objection = Objection(rule, f"{team.name} {reason}.")
    return objection.unless_allowed(team) if rule == "sight" else objection


def _move(table: Game, acting: Activation) -> None:
    movement.move(table, acting.team, provokes=not acting.reacting)


def _hand_over(table: Game, acting: Activation) -> None:
    """A team with a stable man in the open passes him to one that can move him, or else moves him itself."""
    state, raid, team = table.state, table.scenario, acting.team
    if not (raid.house_rules.wounded_come_first and must_find_cover(state, raid, [team])):
        carrying.hand_over(table, team, carrying.takers(state, team), ("none", ""))
    elif not carrying.hand_over(table, team, bearers_for(state, team), ("move", "keep him, and move")):
        _move(table, acting)


ACTIONS: Final[dict[str, Order[Activation]]] = {
    "fire": Order("fire at militia in sight", lambda table, acting: fire.choose_target_and_fire(table, acting.team)),
    "move": Order("roll, then say where to", _move),
    "combine": Order(
        "move into a room together with another Delta team",
        lambda table, acting: take_down.combine(table, acting.team),
    ),
    "take-down": Order(
        "try again to take this room",
        lambda table, acting: take_down.try_again(table, acting.team, alone=acting.reacting),
    ),
    "melee": Order(
        "attack militia in the same place", lambda table, acting: melee.choose_target_and_attack(table, acting.team)
    ),
    "call-support": Order(
        "ask for a helicopter's card", lambda table, acting: support.call_support(table, acting.team)
    ),
    "call-convoy": Order("ask for the convoy's card", lambda table, acting: support.call_convoy(table, acting.team)),
    "collect": Order("pick up the men left here", lambda table, acting: carrying.collect(table, acting.team)),
    "hand-over": Order("pass casualties and prisoners to another team", _hand_over),
    "load": Order(
        "put casualties and prisoners in the convoy", lambda table, acting: boarding.load(table, acting.team)
    ),
    "board": Order("get into the convoy", lambda table, acting: boarding.board(table, acting.team)),
    "alight": Order("get out of the convoy", lambda table, acting: boarding.alight(table, acting.team)),
    "leave": Order("walk out of the city", lambda table, acting: victory.extract(table, [acting.team])),
    "hold": Order("do nothing", lambda _table, _acting: None),
}
_HINTS: Final = {action: order.hint for action, order in ACTIONS.items()}


def us_teams_act(table: Game) -> bool:
    state, raid = table.state, table.scenario
    waiting = able(yet_to_act(state, state.roster(US)), NOT_TEAMS)
    if not waiting:
        return False
    ride = raid.air.snipers_ride
    if ride in state.units and ride not in state.acted and has_riders(state, ride):
        ready = [*waiting, state.units[ride]]
    else:
        ready = waiting
    bound = must_collect(state, raid, waiting) or must_find_cover(state, raid, waiting)
    unit = table.pick(
        "us-act",
        US,
        "unit",
        "Which team acts next?",
        ready,
        or_else=(DONE, "all the other teams hold") if len(ready) > 1 and not bound else None,
        hint=lambda unit: "move the snipers' Black Hawk, which is free" if unit.id == ride else where(table, unit),
        why_not=lambda word: _cannot_act(state, word, bound),
    )
    if unit is None:
        return False
    table.act(unit)
    if unit.id == ride:
        movement.fly_snipers(table, unit)
    else:
        give_order(table, unit)
    return True


def _cannot_act(state: State, word: str, bound: list[Unit]) -> Objection | None:
    if word == DONE and bound:
        return Objection("securing", f"{bound[0].name} has a stable man to see to, and must act first.")
    if (unit := state.anyone(word)) is None:
        reason = "That is an order, so name a team first. A team with only one order open to it takes that unasked."
        return Objection("us-act", reason) if word in ACTIONS else None
    if not unit.in_play:
        return Objection("us-act", f"{unit.name} is {unit.fate}.")
    if unit.side == MILITIA:
        return Objection("militia-act", f"{unit.name} is militia, and acts by its own table.")
    if not yet_to_act(state, [unit]):
        return Objection("us-act", f"{unit.name} has already acted in this turn.")
    if unit.kind in NOT_TEAMS:
        return Objection("support-cards", f"{unit.name} acts in the support phase, for a team that holds its card.")
    return Objection("us-act", f"{unit.name} is not on the table.")


@procedure
def give_order(table: Game, team: Unit, *, reacting: bool = False) -> None:
    """One action, in the team's own turn or as a reaction."""
    barred = barred_actions(table.state, table.scenario, team, reacting=reacting)
    prompt = f"{team.name} reacts with an action. What does it do?" if reacting else f"What does {team.name} do?"
    action = table.choose(
        "react" if reacting else "us-act",
        team,
        "action",
        prompt,
        [action for action in ACTIONS if action not in barred],
        hints=_HINTS,
        why_not=lambda word: _objection(team, barred.get(word)),
    )
    if action != "hold":
        stop_hiding(table, team)
    ACTIONS[action].carry_out(table, Activation(team, reacting))
