"""Retreat and advance after combat."""

from collections.abc import Sequence

from hotwash.domain.kit import Unit, procedure
from hotwash.domain.rulesets.homebrew import hiding, losses
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.gamefile import Game
from hotwash.domain.rulesets.homebrew.movement import Surroundings

STAY = "stay"
LONGEST = 20


@procedure
def retreat(table: Game, unit: Unit, length: int, foe: Unit | None) -> None:
    if length < 1 or unit.place is None:
        return
    if not table.scenario.map:
        table.apply("retreat", "falls-back", f"{unit.name} falls back {length}: move it on the table.", unit=unit)
        return
    around = Surroundings(table.state, table.scenario, unit.side)
    if paths := _ways_back(around, unit, min(length, LONGEST), foe):
        goal = next(iter(paths))
        if len(paths) > 1:
            goal = table.pick("retreat", unit, "retreat", f"Where does {unit.name} retreat to?", paths)
        table.cite("retreat")
        hiding.walk(table, unit, paths[goal], around.full(unit), "retreats to")
        return
    table.apply("retreat", "trapped", f"{unit.name} has nowhere to retreat to.", unit=unit)
    if around.rules.trapped != STAY:
        losses.lose(table, [unit], 1 if around.rules.trapped == "lose" else unit.strength, foe)


def _ways_back(around: Surroundings, unit: Unit, length: int, foe: Unit | None) -> dict[str, tuple[str, ...]]:
    """Each step goes further from where the unit stood, and no nearer to the enemy that drove it off."""
    ground, start = around.game.ground, unit.at
    steps, threat = ground.costs(unit.kind).steps, (foe and foe.place) or start
    blocks = Facts.of(around.state, around.game, unit).value(around.zone_rules.block_retreat)
    barred = around.closed | around.zones if blocks else around.closed
    paths: dict[str, tuple[str, ...]] = {start: ()}
    for gone in range(1, length + 1):
        paths = {
            there: (*path, there)
            for here, path in paths.items()
            for there in steps[here]
            if there not in barred
            and ground.distance(start, there) == gone
            and ground.distance(threat, there) >= ground.distance(threat, here)
        }
    full = around.full(unit)
    return {place: path for place, path in paths.items() if place not in full}


@procedure
def advance(table: Game, units: Sequence[Unit], place: str | None) -> None:
    """The victors may take the place that the enemy has left, one at a time while there is room."""
    state, game = table.state, table.scenario
    while game.map and place and (left := losses.standing(units)):
        side = left[0].side
        if any(other.side != side for other in state.units_at(place)):
            return
        around = Surroundings(state, game, side)
        beside = [unit for unit in left if unit.place and place in game.ground.costs(unit.kind).steps[unit.place]]
        if not (able := [unit for unit in beside if place not in around.full(unit)]):
            return
        prompt = f"Who advances to {game.board.name(place)}?"
        if (unit := table.pick("advance", side, "advance", prompt, able, or_else=(STAY, "nobody more"))) is None:
            return
        table.move(unit, place, how="advances to")
