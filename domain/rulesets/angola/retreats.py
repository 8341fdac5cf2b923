"""After combat: the defenders' retreat and the attackers' advance. Neither crosses the sea."""

from collections.abc import Sequence

from hotwash.domain.kit import Objection, Unit, procedure
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.losses import lose
from hotwash.domain.rulesets.angola.options import amphibious
from hotwash.domain.rulesets.angola.prompts import pick_place, unit_hint
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.stacks import cannot_stand, relocate


def retreat(table: Game, defenders: Sequence[Unit], pursuer: Unit) -> None:
    for unit in defenders:
        if unit.in_play and unit.traits.number("movement") > 0:
            _fall_back(table, unit, pursuer)


@procedure
def _fall_back(table: Game, unit: Unit, pursuer: Unit) -> None:
    front = Front(table.state, table.scenario, unit.side)
    adjacent = front.ground.adjacent[unit.at]

    def why_not(place: str) -> Objection | None:
        if place not in adjacent:
            by_sea = amphibious.is_amphibious(front, unit) and place in front.ground.amphibious.steps[unit.at]
            return Objection("amphibious-sea" if by_sea else "retreat", "A retreat is one hex, over land.")
        if place in front.enemy_zones and place not in front.friends:
            return Objection("zones-of-control", f"{front.name(place)} is in an enemy zone of control.")
        return cannot_stand(front, unit, place)

    if places := sorted(place for place in adjacent if not why_not(place)):
        place = pick_place(table, "retreat", unit, "retreat", f"Where does {unit.name} retreat to?", places, why_not)
        table.cite("retreat")
        relocate(table, unit, place, "falls back to")
    else:
        text = f"{unit.name} has no way out: each land hex beside it is full, the enemy's, or in his zone of control."
        table.apply("retreat", "cut-off", text, unit=unit)
        lose(table, unit, table.scenario.combat.cut_off, pursuer)


@procedure
def advance(table: Game, attackers: Sequence[Unit], place: str) -> None:
    """Attackers may follow up into an emptied hex, one at a time."""
    side = attackers[0].side
    while True:
        front = Front(table.state, table.scenario, side)
        left = [unit for unit in attackers if unit.in_play and unit.place != place and unit.traits.number("movement")]
        able = [unit for unit in left if not cannot_stand(front, unit, place)]
        if not able:
            return
        prompt = f"Which unit advances into {front.name(place)}?"
        with table.secretly(side):
            unit = table.pick("advance", side, "advance", prompt, able, or_else=("hold", ""), hint=unit_hint(table))
        if unit is None:
            return
        relocate(table, unit, place, "advances into")
