"""The movement phase: each activated unit in turn marches, or goes by air or sea."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.options import naval_movement
from hotwash.domain.rulesets.angola.orders import Mover, ends, give_order
from hotwash.domain.rulesets.angola.prompts import unit_hint
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import player

END = "end-movement"


def move_one(table: Game, side: str) -> bool:
    """Move one unit. False if the side moves no more."""
    front = Front(table.state, table.scenario, side)
    units = [unit for unit in front.active() if unit.id not in table.state.acted and _mobile(front, unit)]
    if not units:
        return False

    def why_not(word: str) -> Objection | None:
        unit = table.state.units.get(word)
        if unit is None or unit.side != side:
            return None
        if not front.is_active(unit):
            return Objection("chits", f"{unit.name} has not been activated.")
        moved = word in table.state.acted
        return Objection("movement", f"{unit.name} has had its move." if moved else f"{unit.name} cannot move.")

    prompt = f"{player(side)} moves an activated unit, or ends the phase."
    with table.secretly(side):
        unit = table.pick(
            "movement", side, "mover", prompt, units, or_else=(END, ""), hint=unit_hint(table), why_not=why_not
        )
    if unit is None:
        return False
    table.act(unit)
    give_order(table, Mover(front, unit))
    return True


def _mobile(front: Front, unit: Unit) -> bool:
    """Even a base can sail."""
    return unit.traits.number("movement") > 0 or (
        front.option(naval_movement.WAY.option) and any(ends(front, unit, naval_movement.WAY))
    )
