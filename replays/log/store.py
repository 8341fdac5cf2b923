"""The port that a store implements: rows in the order written, and an append that is all or nothing."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

FORMAT = 2
"""The newest version of the game file and of its export that can be read. A game states the oldest that fits it."""


class Row(NamedTuple):
    """A stored record. `body` is the event's JSON, byte for byte as it was hashed."""

    stream: str
    version: int
    type: str
    hash: str
    body: bytes


class Conflict(Exception):
    """Someone else has written since this store was last read."""


class Store(Protocol):
    """Where a game's rows are kept."""

    name: str
    """What messages call it."""

    def read_new(self) -> list[Row]:
        """The rows that this reader has neither read nor written yet."""

    def append(self, rows: Sequence[Row], format_version: int) -> None:
        """Write all of these durably, or none, with the format that they need. Raises `Conflict` if any are unread."""

    def checkpoint(self) -> None:
        """Make the store fit to be copied. Call it when idle."""

    def close(self) -> None: ...


class MemoryStore:
    """A store that keeps nothing on disk, and has one reader."""

    def __init__(self, rows: Iterable[Row] = (), name: str = "The game") -> None:
        self.name = name
        self._unread = list(rows)

    def read_new(self) -> list[Row]:
        rows, self._unread = self._unread, []
        return rows

    def append(self, rows: Sequence[Row], format_version: int) -> None:
        """Its one reader already holds them."""

    def checkpoint(self) -> None:
        """There is no file to bring up to date."""

    def close(self) -> None:
        """There is nothing to release."""
