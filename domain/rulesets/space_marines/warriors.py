"""What a Warrior does: close on its quarry, claw a Marine, or make off with the Ambassador."""

import math
from collections.abc import Mapping, Sequence

from hotwash.domain.kit import Reach, Unit
from hotwash.domain.rulesets.space_marines.cover_fire import move_under_fire
from hotwash.domain.rulesets.space_marines.fire import attack
from hotwash.domain.rulesets.space_marines.movement import routes, stops
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.units import (
    AMBASSADOR,
    SHOOTER,
    ambassador_at,
    bugs,
    carrier,
    exposed,
    in_points,
    marines,
    points,
    standing_towers,
    weapon_of,
)


def least(values: Mapping[str, float]) -> list[str]:
    """The keys that tie for the lowest value."""
    lowest = min(values.values(), default=math.inf)
    return sorted(key for key, value in values.items() if value == lowest < math.inf)


def break_tie(table: Game, warrior: Unit, equals: Sequence[str]) -> str:
    """A die settles a mindless Warrior's choices. One that is being directed has no doubts."""
    return equals[0] if bugs(table, SHOOTER) else table.tie_break("toss-up", warrior, equals)


def cost_to(view: GameView, warrior: Unit, goal: str) -> float:
    return view.scenario.ground.costs_to(goal).get(warrior.at, math.inf)


def loose_ambassador(view: GameView) -> str | None:
    """Where the Ambassador stands, if he is on the board and nobody has him."""
    return None if carrier(view) else ambassador_at(view)


def go_for_the_nearest(table: Game, warrior: Unit) -> None:
    """Go for the Ambassador, unless a Marine is closer. A carrier stands between it and him."""
    quarry = [marine for marine in marines(table) if exposed(table, marine)]
    if loose_ambassador(table):
        quarry.append(table.state.units[AMBASSADOR])
    costs = {unit.id: cost_to(table, warrior, unit.at) for unit in quarry}
    if not (nearest := least(costs)):
        return
    prize = next((unit for unit in quarry if unit.id == AMBASSADOR or unit.traits.flag("carrying")), None)
    if prize and prize.id in nearest and table.scenario.bugs.ambassador_first:
        nearest = [prize.id]
    ways = routes(table, warrior, points(table, warrior))
    chosen = table.state.units[break_tie(table, warrior, nearest)]
    hunt(table, warrior, chosen, ways, _describe_quarry(chosen, prize, costs))


def _describe_quarry(chosen: Unit, prize: Unit | None, costs: Mapping[str, float]) -> str:
    """Why instinct picked this figure. `prize` is the Ambassador, or the Marine who has him."""
    away = f"{in_points(costs[chosen.id])} away"
    if chosen is prize:
        return f"{away} with no Marine closer" if chosen.id == AMBASSADOR else f"the carrier, {away} with nobody closer"
    if prize and costs[prize.id] < math.inf:
        return f"the nearest Marine, {away} to the Ambassador's {costs[prize.id]:g}"
    return f"the nearest Marine, {away}"


def attack_spaces(view: GameView, warrior: Unit, marine: Unit, ways: Reach) -> dict[str, float]:
    """The spaces from which a Warrior could claw a Marine this turn, with the cost of getting to each."""
    ground, budget = view.scenario.ground, points(view, warrior) - weapon_of(view, warrior).cost
    beside = [space for space in ground.board.neighbours[marine.at] if ways.costs.get(space, math.inf) <= budget]
    if warrior.at in beside and ground.doorway_of.get(warrior.at, marine.at) == marine.at:
        return {warrior.at: 0}
    return {space: ways.costs[space] for space in beside if not view.state.units_at(space)}


def hunt(table: Game, warrior: Unit, quarry: Unit, ways: Reach, motive: str = "") -> None:
    """`motive` says why this quarry, when no player chose it."""
    if quarry.id != AMBASSADOR and (spaces := least(attack_spaces(table, warrior, quarry, ways))):
        if move_under_fire(table, warrior, ways.path(break_tie(table, warrior, spaces)), "rushes to"):
            attack(table, warrior, quarry, motive=motive)
    elif space := _step_towards(table, warrior, quarry.at, ways):
        aside = f"{quarry.name}, {motive}," if motive else quarry.name
        advance(table, warrior, ways.path(space), ways.costs[space], f"goes for {aside} and scuttles to")


def _step_towards(table: Game, warrior: Unit, goal: str, ways: Reach) -> str | None:
    """The space that brings a Warrior nearest to a goal, unless none is nearer than its own."""
    to_go = table.scenario.ground.costs_to(goal)
    now = to_go.get(warrior.at, math.inf)
    nearer = {space: to_go[space] for space in stops(table, warrior, ways) if to_go.get(space, now) < now}
    return break_tie(table, warrior, least(nearer)) if nearer else None


def advance(table: Game, warrior: Unit, path: Sequence[str], cost: float, how: str = "scuttles to") -> None:
    """A Warrior that ends in the Ambassador's space takes him, and runs on with the Points that it has left."""
    if move_under_fire(table, warrior, path, how) and warrior.at == loose_ambassador(table):
        seize(table, warrior)
        make_off(table, warrior, spent=cost)


def seize(table: Game, warrior: Unit) -> None:
    table.apply("abduction", "seized", f"{warrior.name} seizes the Ambassador.", unit=warrior)
    table.change(warrior, carrying=True)


def make_off(table: Game, warrior: Unit, spent: float = 0) -> None:
    """Carry the Ambassador towards the nearest doorway. Bugs make room there; a Marine does not."""
    held = {marine.place for marine in marines(table)}
    walks = {tower.doorway: cost_to(table, warrior, tower.doorway) for tower in standing_towers(table).values()}
    if nearest := least({doorway: cost for doorway, cost in walks.items() if doorway not in held}):
        table.cite("getaway" if spent or nearest != least(walks) else "abduction")
        goal, ways = break_tie(table, warrior, nearest), routes(table, warrior, points(table, warrior) - spent)
        if space := goal if goal in ways.costs else _step_towards(table, warrior, goal, ways):
            move_under_fire(
                table, warrior, ways.path(space), f"makes off for the nearest open doorway, {goal}, and gets to"
            )
