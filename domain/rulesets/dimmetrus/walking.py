"""Moving one figure along a path, with all that follows from it."""

from itertools import pairwise

from hotwash.domain.kit import Unit, procedure
from hotwash.domain.rulesets.dimmetrus.hiding import expose, hidden, spot
from hotwash.domain.rulesets.dimmetrus.map.ground import Ground
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import COALITION, is_civilian, is_vehicle


@procedure
def walk(table: Game, figure: Unit, path: tuple[str, ...], how: str | None = None, rule: str | None = None) -> bool:
    """Move a figure, and say whether he got to the end. A soldier who runs into hidden insurgents stops short."""
    walked = _until_met(table, path) if figure.side == COALITION else path
    if walked:
        table.cite(rule or _rule(table.scenario.ground, (figure.at, *walked)))
        table.move(figure, walked[-1], via=walked[:-1], how=how or ("drives to" if is_vehicle(figure) else None))
        if figure.traits.flag("prepared"):
            table.cite("medium-cover")
            table.change(figure, prepared=None)
        if figure.side == COALITION:
            spot(table, walked)
    return walked == path


def _until_met(table: Game, path: tuple[str, ...]) -> tuple[str, ...]:
    ground = table.scenario.ground
    lurking = [figure for figure in hidden(table.state) if figure.at in ground.outdoors and not is_civilian(figure)]
    for steps, place in enumerate(path if lurking else ()):
        if met := [figure for figure in lurking if place in ground.zone(figure.at)]:
            expose(table, met)
            while steps and path[steps - 1] in ground.outdoors and not _has_room(table, path[steps - 1]):
                steps -= 1
            return path[:steps]
    return path


def _has_room(table: Game, square: str) -> bool:
    return table.scenario.ground.is_level(square) and not table.state.view(COALITION).units_at(square)


def _rule(ground: Ground, places: tuple[str, ...]) -> str:
    """A move is logged under the rule for its last obstacle."""
    rule = "move"
    for step in pairwise(places):
        climbed = step[1] in ground.outdoors and ground.outdoors[step[1]].height
        rule = "climb" if climbed else ground.obstacles.get(step, rule)
    return rule
