"""Whose each piece is, where the files do not say: from who moves it, and from the pieces that are like it."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from hotwash.adapters.vassal.order import Outline
from hotwash.adapters.vassal.reading.module import Module
from hotwash.adapters.vassal.reading.pieces import Piece
from hotwash.adapters.vassal.reading.table import Table
from hotwash.adapters.vassal.sides import Sides

_MASKING = 5
"""Moves. An opponent may retreat a piece, but does not mask it."""

_NEARLY_ALL = 0.8

Likeness = tuple[str, str]
"""Something that pieces may share, such as a mask's picture or a marker, and a piece's value for it."""


class Owners:
    def __init__(self, sides: Sides) -> None:
        self._sides = sides
        self._pieces: dict[str, Piece] = {}
        self._claims: dict[str, Counter[str]] = defaultdict(Counter)

    def watch(self, each: Outline, module: Module | None) -> None:
        """Play a log through. This also makes a side for each of its players who does anything."""
        self._sides.seat(each.log.players)
        table = Table(each.log, module)
        for piece in table.pieces.values():
            self._meet(piece)
        for happened in map(table.step, each.log.steps):
            self._sides.of(mover := happened.mover or each.player)
            for before, after in happened.changes if happened.undoes is None else ():
                if after and (not before or (before.masked_by, before.hidden_by) != (after.masked_by, after.hidden_by)):
                    self._meet(after)
                if after and (not before or (before.window, before.x, before.y) != (after.window, after.x, after.y)):
                    self._claim(after, mover, 1)

    def inferred(self) -> dict[str, str]:
        """The side of each piece for which there is any evidence."""
        claimed = {piece: claims.most_common(1)[0][0] for piece, claims in self._claims.items()}
        stated = {key: self._sides.named(piece.side) for key, piece in self._pieces.items() if piece.side}
        telling = self._telling(claimed | stated)
        alike = {
            key: sides.pop()
            for key, piece in self._pieces.items()
            if len(sides := {telling[like] for like in _likenesses(piece) if like in telling}) == 1
        }
        return claimed | alike | stated

    def _meet(self, piece: Piece) -> None:
        self._pieces[piece.id] = piece
        self._claim(piece, piece.masked_by or piece.hidden_by, _MASKING)

    def _claim(self, piece: Piece, player: str | None, weight: int) -> None:
        if side := self._sides.of(player):
            self._claims[piece.id][side] += weight

    def _telling(self, known: dict[str, str]) -> dict[Likeness, str]:
        """The values that go with one side, of each likeness that sorts two sides or more and mixes none."""
        sorted_by: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for key, side in known.items():
            for name, value in _likenesses(self._pieces[key]) if key in self._pieces else ():
                sorted_by[name][value][side] += 1
        telling: dict[Likeness, str] = {}
        for name, values in sorted_by.items():
            tops = {value: sides.most_common(1)[0] for value, sides in values.items()}
            unmixed = all(count >= _NEARLY_ALL * values[value].total() for value, (_, count) in tops.items())
            sides = {value: side for value, (side, count) in tops.items() if count > 1}
            if unmixed and len(set(sides.values())) > 1:
                telling |= {(name, value): side for value, side in sides.items()}
        return telling


def _likenesses(piece: Piece) -> Iterator[Likeness]:
    """A number, such as a strength, is never one: two sides' would differ by chance."""
    if piece.mask_layers and piece.mask_layers[0].picture:
        yield "", piece.mask_layers[0].picture
    for name, value in piece.properties.items():
        if name and value[:1].isalpha() and value.casefold() not in ("true", "false"):
            yield name, value
