"""Engine chance: from a logged key, the same on any machine; or from the operating system."""

import secrets
from collections.abc import Sequence
from hashlib import shake_256
from typing import TypeVar

T = TypeVar("T")

WHAT_IF = "what-if:"
"""How the key of a what-if's run begins."""


def label(key: str | None, n: int, question: str | None) -> object:
    """What luck hangs on: the event's number; or in a what-if the question's key, so that alternatives share it."""
    return question if key and key.startswith(WHAT_IF) else n


def numbers(key: str | None, label: object, count: int, size: int) -> tuple[int, ...]:
    """`count` numbers from 1 to `size`. The log format's doc states this recipe, so it can never change."""
    if key is None:
        return tuple(secrets.randbelow(size) + 1 for _ in range(count))
    # Sixteen spare bytes put the bias of the remainders far below anything that could be measured.
    pool = int.from_bytes(shake_256(f"{key}:{label}".encode()).digest(16 + 2 * count))
    if count == 1:
        return (pool % size + 1,)
    drawn = []
    for _ in range(count):
        pool, number = divmod(pool, size)
        drawn.append(number + 1)
    return tuple(drawn)


def card(key: str | None, label: object, cards: Sequence[str]) -> str:
    return sorted(cards)[numbers(key, label, 1, len(cards))[0] - 1]


def derive_key(*parts: object) -> str:
    return shake_256(":".join(map(str, parts)).encode()).hexdigest(16)


class Whim:
    """A bot's own chance for one question. It has no memory, so a reopened game plays on in the same way."""

    __slots__ = ("_key", "_label", "_used")

    def __init__(self, key: str | None, label: object) -> None:
        self._key, self._label, self._used = key, label, 0

    def below(self, size: int) -> int:
        self._used += 1
        return numbers(self._key, f"whim:{self._label}:{self._used}", 1, size)[0] - 1

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]
