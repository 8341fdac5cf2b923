"""How the position that a log starts from differs from the one that the log before it left."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from hotwash.adapters.vassal.order import standing
from hotwash.adapters.vassal.reading.pieces import Piece
from hotwash.adapters.vassal.units import piece_name


class Difference(NamedTuple):
    before: Piece | None
    after: Piece | None
    text: str


def differences(
    ended: Mapping[str, Piece], starts: Mapping[str, Piece], where: Callable[[Piece], str]
) -> Iterator[Difference]:
    for key in {**ended, **starts}:
        before, after = ended.get(key), starts.get(key)
        if before and after and standing(before) != standing(after):
            yield Difference(before, after, f"{piece_name(after)} {', and '.join(_changes(before, after, where))}.")
        elif before and not after:
            yield Difference(before, None, f"{piece_name(before)} was at {where(before)}, and is gone.")
        elif after and not before:
            yield Difference(None, after, f"{piece_name(after)} is new, at {where(after)}.")


def _changes(before: Piece, after: Piece, where: Callable[[Piece], str]) -> Iterator[str]:
    if where(before) != where(after):
        yield f"has gone from {where(before)} to {where(after)}"
    elif (before.window, before.x, before.y) != (after.window, after.x, after.y):
        yield f"has shifted within {where(after)}"
    if before.name != after.name:
        yield f"is now {after.name}" if before.name == piece_name(after) else f"was {before.name} but is {after.name}"
    elif before.levels != after.levels:
        yield "shows another face"
    if bool(before.masked_by) != bool(after.masked_by):
        yield "is masked" if after.masked_by else "is unmasked"
    if bool(before.hidden_by) != bool(after.hidden_by):
        yield "is hidden" if after.hidden_by else "is no longer hidden"
