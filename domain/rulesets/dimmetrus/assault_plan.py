"""House assault, step 1: the commander says who goes in by which way, and whether behind a stun grenade."""

from collections.abc import Mapping

from hotwash.domain.kit import Objection, Unit, titled
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.morale import WAYS_IN
from hotwash.domain.rulesets.dimmetrus.routes import Mover, Route
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    TROOPS,
    can_fight,
    fighters,
    is_cleared,
    on_table,
    squad_of,
)
from hotwash.domain.rulesets.dimmetrus.walking import walk

ASSAULT, ATTACKER, STUN, AGENDA = "_assault", "_attacker", "_stun", "_agenda"
WAY, LEFT = "_way", "_inches_left"
INSIDE = "stairs"
"""The way of a figure who is in the building already."""


def stun_marker(squad: str) -> str:
    return f"{squad}-stun-grenades"


def cannot_assault(table: Game, side: str, house: House) -> Objection | None:
    cleared = is_cleared(table.state, house)
    if side == COALITION:
        return Objection("clearing", f"The {house.name} has been cleared already.") if cleared else None
    if fighters(table.state, house, COALITION) or (cleared and table.reading("recapture") == "any-taken"):
        return None
    if cleared:
        return Objection("recapture", f"The {house.name} can be recaptured only while soldiers are inside it.")
    return Objection("plan", f"No soldier is in the {house.name}, so the insurgents can simply move in.")


def ways_in(mover: Mover, house: House) -> dict[str, Route]:
    """The openings that a figure has the inches to get through, each with the way to it and the whole cost."""
    if mover.start in house.floors:
        return {INSIDE: Route((), 0)}
    ways = {}
    for name, opening in house.openings.items():
        cost = mover.ground.cost(opening)
        if mover.ground.inches(mover.start, opening.outside) + cost <= mover.inches:
            route = mover.by_street(opening.outside)
            if route and route.inches + cost <= mover.inches:
                ways[name] = Route(route.path, route.inches + cost)
    return ways


def declare(table: Game, party: list[Unit], house: House, inches: float) -> list[Unit]:
    """Take the plan, and bring the figures up to the building. Returns those who are too far off to take part."""
    side, leader = party[0].side, party[0]
    plan = _assign(table, "plan", party, house, inches)
    stragglers = [figure for figure in party if figure.id not in plan]
    plan = {name: way for name, way in plan.items() if way != "stay"}
    stun = side == COALITION and bool(plan) and _stun(table, leader)
    stacked = _stack_up(table, plan, house, inches)
    if side == COALITION and stacked:
        for team in _supports(table, party, house):
            support = table.scenario.assault.support
            stacked += _stack_up(table, _assign(table, "support", team, house, support), house, support)
    if stacked:
        begin(table, side, house, stacked, stun=stun)
    return stragglers


def charge_in(table: Game, fanatic: Unit, house: House, inches: float) -> bool:
    """A fanatic needs no plan: he takes the shortest way in, if he can get to one."""
    ways = ways_in(Mover(table.state, table.scenario, fanatic, inches), house)
    if ways:
        way = min(ways, key=lambda name: ways[name].inches)
        begin(table, fanatic.side, house, _stack_up(table, {fanatic.id: way}, house, inches), stun=False)
    return bool(ways)


def begin(table: Game, side: str, house: House, party: list[Unit], *, stun: bool) -> None:
    table.apply("decks", "suspended", f"The {TROOPS[side]} assault the {house.name}, and the cards wait.")
    ways = [house.openings[way].outside for figure in party if (way := figure.traits.text(WAY)) in house.openings]
    table.mark(ASSAULT, house.id)
    table.mark(ATTACKER, side)
    table.mark(STUN, stun or None)
    table.mark(WAYS_IN, tuple(dict.fromkeys(ways)) or None)
    table.mark(AGENDA, ("occupation", "entry") if side == COALITION else ("entry",))


def _assign(table: Game, rule: str, party: list[Unit], house: House, inches: float) -> dict[str, str]:
    reachable = {u.id: ways_in(Mover(table.state, table.scenario, u, inches), house) for u in party}
    able = [figure for figure in party if reachable[figure.id]]
    if not able:
        return {}

    def ask(figures: list[Unit], others: list[str]) -> str:
        ways = [w for w in (*house.openings, INSIDE) if any(w in reachable[figure.id] for figure in figures)]
        hints = {way: f"{sum(way in reachable[u.id] for u in figures)} can get there" for way in ways}
        who = figures[0].name + ("'s party" if len(figures) > 1 else "")
        return table.choose(
            rule, figures[0], "way", f"{who} goes into the {house.name} by which way?", [*ways, *others],
            hints=hints | {"split": "Give each figure his own way", "stay": "Take no part"},
            why_not=lambda word: Objection("move", f"The {word.replace('-', ' ')} is too far, or barred.")
            if word in house.openings else None,
        )  # fmt: skip

    way = ask(able, ["split"] * (len(able) > 1) + ["stay"] * (rule == "support"))
    plan = {figure.id: ask([figure], ["stay"]) if way == "split" else way for figure in able}
    return {name: way for name, way in plan.items() if way == "stay" or way in reachable[name]}


def _stun(table: Game, leader: Unit) -> bool:
    squad = squad_of(table.scenario, leader)
    left = table.state.markers.number(stun_marker(squad))
    if left < 1:
        return False
    prompt = f"Does a stun grenade go in first? {titled(squad)} squad has {left}."
    if table.choose("plan", leader, "stun", prompt, ["stun", "no-stun"]) == "no-stun":
        return False
    table.cite("stun-grenades")
    table.mark(stun_marker(squad), left - 1)
    return True


def _supports(table: Game, party: list[Unit], house: House) -> list[list[Unit]]:
    ground, teams = table.scenario.ground, dict[str, list[Unit]]()
    for soldier in on_table(table.state, COALITION):
        if soldier in party or not can_fight(soldier) or soldier.at in house.floors:
            continue
        if min(ground.inches(soldier.at, o.outside) for o in house.openings.values()) <= table.scenario.assault.support:
            teams.setdefault(soldier.traits.text("team", soldier.id), []).append(soldier)
    return list(teams.values())


def _stack_up(table: Game, plan: Mapping[str, str], house: House, inches: float) -> list[Unit]:
    stacked = []
    for name, way in plan.items():
        figure = table.state.units[name]
        mover = Mover(table.state, table.scenario, figure, inches)
        route = ways_in(mover, house).get(way)
        if route and walk(table, figure, mover.stop_short(route.path), "closes up to"):
            table.change(figure, _way=way, _inches_left=inches - route.inches)
            stacked.append(figure)
    return stacked
