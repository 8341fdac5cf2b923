"""How faces are read: the arithmetic that the referee, the odds and the story all share."""

from collections.abc import Iterable, Sequence

from hotwash.domain.events import Bands, Read


def total(faces: Sequence[int], read: Read, target: int | None, modifiers: Iterable[tuple[int, str]] | None) -> int:
    """The number that a roll comes to. Modifiers to a target are already in the target."""
    if read == "successes":
        highest = target or 0
        return len([face for face in faces if face <= highest])
    natural = sum(faces) if read == "sum" else int("".join(map(str, faces)))
    return natural + sum(value for value, _ in modifiers) if modifiers else natural


def result(number: int, bands: Bands | None) -> str:
    """The row of the table that a total falls in. With no table, the total is the result."""
    if not bands:
        return str(number)
    for highest, row in bands:
        if number <= highest:
            return row
    return bands[-1][1]


def at_least(need: int, success: str, failure: str) -> Bands:
    """The table for a roll that must reach a number."""
    return (need - 1, failure), (need, success)


def at_most(limit: int, success: str, failure: str) -> Bands:
    """The table for a roll that must not pass a number."""
    return (limit, success), (limit + 1, failure)
