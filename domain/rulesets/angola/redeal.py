"""For a what-if as one side: guess afresh at the enemy's covered units, Operation chit and PSYWAR allocation.

Every arrival and every loss is public, so a side knows which enemy units are covered and how strong each is.
It does not know where they are now, only where each went out of sight.
"""

from hotwash.domain.kit import Unit, Value, Whim
from hotwash.domain.rulesets.angola.chits import on_sale
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.options import psywar
from hotwash.domain.rulesets.angola.pool import face_down
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import ENEMY
from hotwash.domain.rulesets.angola.stacks import load
from hotwash.domain.rulesets.angola.units import by_id

STAYS_IN_FOUR = 3
"""A covered unit is taken to be where it was last seen three times in four, if a stack is still there."""


def redeal(table: Game, side: str, whim: Whim) -> None:
    state, enemy = table.state, ENEMY[side]
    table.cite("hidden-stacks")
    front = Front(state, table.scenario, side)
    stacks = {
        place: list(stack)
        for place, stack in sorted(front.enemies.items())
        if any(front.symbols[unit.kind] != "base" for unit in stack)
    }
    for unit in sorted((u for u in state.units.values() if not u.is_seen_by(side)), key=by_id):
        place = _guess(front, unit, stacks, whim)
        stacks.setdefault(place, []).append(unit)
        table.move(unit, place, how="is taken to be in")
    _guess_marker(table, side, face_down(enemy), [*on_sale(state, table.scenario, enemy)], whim)
    _guess_marker(table, side, psywar.allocation(enemy), [*range(psywar.available(state, enemy) + 1)], whim)


def _guess(front: Front, unit: Unit, stacks: dict[str, list[Unit]], whim: Whim) -> str:
    """A stack with room that it could have marched to, or failing that the nearest."""
    ground, limit = front.ground, front.scenario.movement.stacking
    seen = unit.traits.text("_last_seen")
    seen = seen if seen in ground.board.places else ground.home[unit.side]
    roomy = [place for place, stack in stacks.items() if place in ground.boxes or load(front, [unit, *stack]) <= limit]
    if seen in roomy and whim.below(4) < STAYS_IN_FOUR:
        return seen
    # Its faction's chit and an Operation chit can each move it in a turn.
    turns = front.state.turn - max(unit.traits.number("_last_seen_turn"), 1) + 1
    points, marches = 2 * turns * unit.traits.number("movement"), ground.marches(seen)
    if near := [place for place in roomy if place in marches and marches[place] <= points]:
        return whim.pick(near)
    return min(roomy or stacks, key=lambda place: marches.get(place, float("inf")), default=seen)


def _guess_marker(table: Game, side: str, marker: str, values: list[Value], whim: Whim) -> None:
    secret = table.state.marked.get(marker)
    if secret and secret.seen_by is not None and side not in secret.seen_by:
        table.mark(marker, None)
        with table.secretly(ENEMY[side]):
            table.mark(marker, whim.pick(values) if values else None)
