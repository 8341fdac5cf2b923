"""Engine chance: from a logged key, the same on any machine; or from the operating system."""

import secrets
from collections.abc import Sequence
from hashlib import shake_256
from typing import Final, TypeVar

from hotwash.domain.events import DiceRolled

T = TypeVar("T")

WHAT_IF: Final = "what-if:"
"""How the key of a what-if's run begins."""

_SPARE_BYTES: Final = 16
"""They put the bias of the remainders far below anything that could be measured."""

# OpenSSL copies a digest faster than it makes one.
_UNUSED_DIGEST: Final = shake_256()
_from_bytes: Final = int.from_bytes


def label(key: str | None, n: int, question: str | None) -> object:
    """What luck hangs on: the event's number; or in a what-if the question's key, so that alternatives share it."""
    return question if key and key.startswith(WHAT_IF) else n


def faces(key: str | None, label: object, sizes: Sequence[int]) -> tuple[int, ...]:
    """A number from 1 to each size. The log format's doc states this recipe, so it can never change."""
    if key is None:
        return tuple(secrets.randbelow(size) + 1 for size in sizes)
    pool = _pool(f"{key}:{label}", _SPARE_BYTES + 2 * len(sizes))
    if len(sizes) == 2:
        # The commonest roll. Its faces lie in this remainder, and small numbers divide faster.
        first, second = sizes[0], sizes[1]
        pool %= first * second
        return pool % first + 1, pool // first + 1
    drawn = []
    for size in sizes:
        drawn.append(pool % size + 1)
        pool //= size
    return tuple(drawn)


def _pool(text: str, length: int) -> int:
    digest = _UNUSED_DIGEST.copy()
    digest.update(text.encode())
    return _from_bytes(digest.digest(length))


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
        if self._key is None:
            return secrets.randbelow(size)
        return _pool(f"{self._key}:whim:{self._label}:{self._used}", _SPARE_BYTES + 2) % size

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]
