"""Move: roll, then go as far as the result allows."""

from collections.abc import Sequence

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.gothic_serpent import permissions, react, running, take_down
from hotwash.domain.rulesets.gothic_serpent.checks import SUCCESSES, check
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.sight import brown_out
from hotwash.domain.rulesets.gothic_serpent.units import can_fight, riders, where

STAY = ("stay", "")
"""The option of not moving, which needs no hint."""


def destinations(table: Game, origin: str, successes: int) -> dict[str, str]:
    """Where a team on foot may go, each with the rule that allows it."""
    city = table.scenario.city
    buildings, streets = city.buildings_by[origin], city.streets_by[origin]
    if not successes:
        return {}
    if origin not in city.streets:
        further = city.block_buildings[origin] if successes == 2 else ()
        house_rule = (*streets, *(buildings if origin in city.rooms else ()))
        return dict.fromkeys((*buildings, *further), "move") | dict.fromkeys(house_rule, "doors")
    if _slowed_by_dust(table):
        return dict.fromkeys(city.block_buildings[origin] if successes == 2 else buildings, "brown-out")
    if successes == 2 and table.reading("move-two") == "as-printed":
        return dict.fromkeys(buildings, "move")
    return dict.fromkeys((*buildings, *streets), "move")


def _slowed_by_dust(table: Game) -> bool:
    return brown_out(table.state, table.scenario) and table.reading("brown-out") == "fire-and-move"


def _explain(table: Game, team: Unit, successes: int) -> str:
    if team.place not in table.scenario.city.streets:
        state, reach = "in cover", ("the next building, room or street", "any building of the block, or next door")
    elif _slowed_by_dust(table):
        state, reach = "in the dust", ("a building in this street", "any building of the blocks beside it")
    else:
        short = "a building in this street, or the next street"
        full = "a building in this street" if table.reading("move-two") == "as-printed" else short
        state, reach = "in the open", (short, full)
    outcome = f"it may go to {reach[successes - 1]}" if successes else "it stays there"
    return f"{team.name} is {state} at {where(table, team)}, so with {SUCCESSES[successes]} {outcome}."


def move(table: Game, team: Unit, *, provokes: bool = True, partner: Unit | None = None) -> None:
    """A Move action. A team that has combined with a partner may only go into a room."""
    city, origin = table.scenario.city, team.at
    successes = check(table, team, "move", explain=lambda got: _explain(table, team, got))
    ways = destinations(table, origin, successes)
    if successes:
        allowed = [place for place in team.allowed if place in city.board.places and place != origin]
        ways |= {place: "move" for place in allowed if place not in ways}
    if partner:
        ways = {place: rule for place, rule in ways.items() if place in city.rooms}
    if not ways:
        return

    def why_not(word: str) -> Objection | None:
        if word == "stay":
            return Objection("securing", f"{exposed[0].name} has a stable man in the open, and cannot stay there.")
        if word not in city.board.places:
            return None
        if partner and word not in city.rooms:
            return Objection("combine", "Teams combine only to go into a room.")
        name = city.board.name
        too_far = Objection(
            "move", f"{team.name} cannot reach {name(word)} from {name(origin)} on a Move of {successes}."
        )
        return too_far if word == origin else too_far.unless_allowed(team, word)

    prompt = f"Where does {team.name} go from {city.board.name(origin)}?"
    party = [team, partner] if partner else [team]
    bound = party if table.scenario.house_rules.wounded_come_first else [team]
    exposed = permissions.must_find_cover(table.state, table.scenario, bound)
    goal = table.pick("move", team, "place", prompt, sorted(ways), or_else=None if exposed else STAY, why_not=why_not)
    if goal is None:
        return
    table.use_allowance(team, goal)
    table.cite(ways[goal])
    for mover in party:
        running.go(table, mover, goal, "moves to" if goal in city.streets else "enters")
    if goal in city.rooms:
        take_down.enter(table, party)
    if provokes:
        _provoke(table, party, origin)


def fly_snipers(table: Game, helicopter: Unit) -> None:
    """The snipers put their Black Hawk over any street. It costs them no action."""
    city, origin = table.scenario.city, helicopter.place
    table.choose("sniper-flight", helicopter, "action", f"What does {helicopter.name} do?", ["move"])
    goal = table.pick(
        "sniper-flight",
        helicopter,
        "street",
        f"Over which street does {helicopter.name} take the snipers?",
        [street for street in city.streets if street != origin],
        or_else=STAY,
        why_not=lambda word: (
            Objection("snipers", f"{helicopter.name} can only move to another street.")
            if word in city.board.places
            else None
        ),
    )
    if goal is None:
        return
    snipers = riders(table.state, helicopter.id)
    for unit in (helicopter, *snipers):
        table.move(unit, goal, how="flies to" if unit is helicopter else "is flown to")
    _provoke(table, snipers, origin or goal)


def _provoke(table: Game, party: Sequence[Unit], origin: str) -> None:
    """Those who move together draw one round of reactions."""
    if seen := [mover for mover in party if can_fight(mover) and "hiding" not in mover.traits]:
        react.to_move(table, seen[0], origin)
