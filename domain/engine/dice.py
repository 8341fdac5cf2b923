"""Engine chance: from a logged key, the same on any machine; or from the operating system."""

import secrets
from collections.abc import Sequence
from hashlib import shake_256
from typing import TypeVar

from hotwash.domain.events import DiceRolled

T = TypeVar("T")

WHAT_IF = "what-if:"
"""How the key of a what-if's run begins."""


def label(key: str | None, n: int, question: str | None) -> object:
    """What luck hangs on: the event's number; or in a what-if the question's key, so that alternatives share it."""
    return question if key and key.startswith(WHAT_IF) else n


def faces(key: str | None, label: object, sizes: Sequence[int]) -> tuple[int, ...]:
    """A number from 1 to each size. The log format's doc states this recipe, so it can never change."""
    if key is None:
        return tuple(secrets.randbelow(size) + 1 for size in sizes)
    # Sixteen spare bytes put the bias of the remainders far below anything that could be measured.
    pool = int.from_bytes(shake_256(f"{key}:{label}".encode()).digest(16 + 2 * len(sizes)))
    if len(sizes) == 1:
        return (pool % sizes[0] + 1,)
    drawn = []
    for size in sizes:
        pool, number = divmod(pool, size)
        drawn.append(number + 1)
    return tuple(drawn)


def numbers(key: str | None, label: object, count: int, size: int) -> tuple[int, ...]:
    """`count` numbers from 1 to `size`."""
    return faces(key, label, (size,) * count)


def seeded_faces(key: str, n: int, event: DiceRolled) -> tuple[int, ...]:
    """The faces that a key gives for this roll, as event `n`."""
    return faces(key, label(key, n, event.key), event.sizes)


def card(key: str | None, label: object, cards: Sequence[str]) -> str:
    return sorted(cards)[faces(key, label, (len(cards),))[0] - 1]


def derive_key(*parts: object) -> str:
    return shake_256(":".join(map(str, parts)).encode()).hexdigest(16)


class Whim:
    """A bot's own chance for one question. It has no memory, so a reopened game plays on in the same way."""

    __slots__ = ("_key", "_label", "_used")

    def __init__(self, key: str | None, label: object) -> None:
        self._key, self._label, self._used = key, label, 0

    def below(self, size: int) -> int:
        self._used += 1
        return faces(self._key, f"whim:{self._label}:{self._used}", (size,))[0] - 1

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]
