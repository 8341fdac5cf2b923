"""Which way a unit faces, and how far round from that another unit lies."""

import math

from hotwash.domain.kit import Unit
from hotwash.domain.rulesets.homebrew.gamefile import Game, GameFile
from hotwash.domain.rulesets.homebrew.units import FACING, set_trait, stat


def has_facing(game: GameFile, unit: Unit) -> bool:
    return FACING in unit.traits or FACING in game.stats(unit)


def towards(game: GameFile, here: str, there: str) -> str:
    points, course = game.board.compass, _course(game, here, there)
    return min(points, key=lambda point: _between(points[point], course))


def angle(game: GameFile, unit: Unit, other: Unit) -> int:
    """From 0 for dead ahead of the unit to 180 for dead astern. It is 0 for a unit with no facing."""
    faces = game.board.compass.get(str(stat(game, unit, FACING)))
    if faces is None or not (unit.place and other.place) or unit.place == other.place:
        return 0
    return _between(faces, _course(game, unit.place, other.place))


def choose(table: Game, unit: Unit) -> None:
    prompt, points = f"Which way does {unit.name} face?", list(table.scenario.board.compass)
    set_trait(table, unit, FACING, table.choose(table.rule or "move", unit, FACING, prompt, points))


def _course(game: GameFile, here: str, there: str) -> float:
    (x, y), (far_x, far_y) = (game.board.places[place].at for place in (here, there))
    return math.degrees(math.atan2(far_x - x, y - far_y))


def _between(one: float, other: float) -> int:
    return round(abs((one - other + 180) % 360 - 180))
