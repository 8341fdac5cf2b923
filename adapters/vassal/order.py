"""Puts logs in the order in which they were played, whatever order they were given in."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from hotwash.adapters.vassal.reading.logs import Log
from hotwash.adapters.vassal.reading.module import Module
from hotwash.adapters.vassal.reading.pieces import Piece
from hotwash.adapters.vassal.reading.table import Table


class Outline(NamedTuple):
    """A log, with what it takes to place it among others."""

    log: Log
    start: int
    end: int
    """Two logs that meet have the same number where they do."""
    turn: int
    starting: frozenset[str]
    pieces: frozenset[str]
    """The ids of those that it starts with, and of those that it starts or ends with."""
    player: str | None
    """Whoever did the most in it."""


def standing(piece: Piece) -> tuple[object, ...]:
    """All of a piece that VASSAL carries unchanged from one log to the next."""
    return piece.window, piece.x, piece.y, piece.name, piece.levels, bool(piece.masked_by), bool(piece.hidden_by)


def outline(log: Log, module: Module | None) -> Outline:
    table = Table(log, module)
    start, turn, pieces = _position(table), (table.turn and table.turn.number) or 0, frozenset(table.pieces)
    movers = Counter(happened.mover for happened in map(table.step, log.steps) if happened.mover)
    player = movers.most_common(1)[0][0] if movers else None
    return Outline(log, start, _position(table), turn, pieces, pieces.union(table.pieces), player)


def in_order(logs: Iterable[Outline]) -> list[Outline]:
    """A log follows the one that ends where it starts. Across a gap, the dates decide, or else turns and names."""
    left = list(logs)
    left.sort(key=_by_date if all(each.log.date for each in left) else _by_turn)
    ordered: list[Outline] = []
    while left:
        following = [each for each in left if ordered and each.start == ordered[-1].end]
        ends = {each.end for each in left if each.end != each.start}
        candidates = following or [each for each in left if each.start not in ends] or left
        # A save, or a log of chat alone, leaves the position as it is, so it comes before the log that goes on.
        still = [each for each in candidates if each.start == each.end == candidates[0].start]
        ordered.append((still or candidates)[0])
        left = [each for each in left if each is not ordered[-1]]
    return ordered


def _position(table: Table) -> int:
    pieces = frozenset((key, standing(piece)) for key, piece in table.pieces.items())
    return hash((pieces, table.turn and table.turn.number))


def _by_date(each: Outline) -> tuple[object, ...]:
    return each.log.date, *_by_turn(each)


def _by_turn(each: Outline) -> tuple[object, ...]:
    return each.turn, re.sub("[0-9]+", lambda number: number[0].zfill(12), each.log.name.casefold())
