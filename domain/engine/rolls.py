"""How faces are read: the arithmetic that the referee, the odds and the story all share."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, Protocol

from hotwash.domain.events import Bands, DiceRolled, Modifiers, Opposition, Read


class Terms(Protocol):
    """What a roll's question and its event both say about the dice. `DiceRolled` describes each field."""

    @property
    def sizes(self) -> tuple[int, ...]: ...
    @property
    def read(self) -> Read: ...
    @property
    def target(self) -> int | None: ...
    @property
    def least(self) -> int | None: ...
    @property
    def keep(self) -> int | None: ...
    @property
    def modifiers(self) -> Modifiers | None: ...
    @property
    def opposed(self) -> Opposition | None: ...


class Pair(NamedTuple):
    """One of the roller's dice and the opposing die that it is compared with, after modifiers."""

    ours: int
    theirs: int

    @property
    def won(self) -> bool:
        """A tie goes to the opponent."""
        return self.ours > self.theirs


def total(roll: Terms, faces: Sequence[int]) -> int:
    """The number that these faces come to. Modifiers to a target are already in the target."""
    if roll.read == "successes":
        if (lowest := roll.least) is not None:
            return len([face for face in faces if face >= lowest])
        highest, successes = roll.target or 0, 0
        for face in faces:
            successes += face <= highest
        return successes
    if roll.read == "pairs":
        return sum(pair.won for pair in pairs(roll, faces))
    if roll.opposed:
        ours, theirs = split(roll, faces)
        natural = sum(ours) - sum(theirs) - added(roll.opposed.modifiers)
    elif roll.read == "digits":
        natural = int("".join(map(str, faces)))
    else:
        natural = sum(kept(roll, faces) if roll.keep else faces)
    return natural + added(roll.modifiers) if roll.modifiers else natural


def added(modifiers: Modifiers | None) -> int:
    return sum(value for value, _ in modifiers or ())


def kept(roll: Terms, faces: Sequence[int]) -> list[int]:
    """The faces that are added up, best first."""
    keep = roll.keep or len(faces)
    return sorted(faces, reverse=keep > 0)[: abs(keep)]


def split(roll: Terms, dice: Sequence[int]) -> tuple[Sequence[int], Sequence[int]]:
    """A roll's faces or sizes, as the roller's own and the opposing ones."""
    own = len(dice) - (roll.opposed.dice if roll.opposed else 0)
    return dice[:own], dice[own:]


def pairs(roll: Terms, faces: Sequence[int]) -> list[Pair]:
    """Highest with highest, and so on down, until one side has no dice left."""
    ours, theirs = (sorted(pool, reverse=True) for pool in split(roll, faces))
    our_plus, their_plus = added(roll.modifiers), added(roll.opposed.modifiers if roll.opposed else None)
    return [Pair(a + our_plus, b + their_plus) for a, b in zip(ours, theirs, strict=False)]


def owners(roll: DiceRolled) -> list[str]:
    """The side that each die belongs to."""
    opposing = [roll.opposed.side or roll.side] * roll.opposed.dice if roll.opposed else []
    return [roll.side] * (len(roll.faces) - len(opposing)) + opposing


def named(sizes: Sequence[int]) -> str:
    """The dice to pick up: '2d6+1d8'."""
    return "+".join(f"{len(list(alike))}d{size}" for size, alike in groupby(sizes))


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
