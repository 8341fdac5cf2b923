"""A game's rows sorted into streams, each checked and parsed when it is first needed."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from hotwash.domain.errors import Impossible
from hotwash.domain.events import Event, GameStarted
from hotwash.replays.log import chain
from hotwash.replays.log.journal import JOURNAL, ROOT, Journal
from hotwash.replays.log.store import Row


class BadRecord(NamedTuple):
    """The first bad record of a stream. `n` is an event's number, or an entry's in the journal."""

    stream: str
    n: int
    cause: str


class Streams:
    """A game's rows and parsed events by stream, and its journal."""

    def __init__(self) -> None:
        self.journal = Journal()
        self.rows: dict[str, list[Row]] = defaultdict(list)
        self.events: dict[str, list[Event]] = defaultdict(list)
        """The sound events of each stream, as far as it has been checked."""

    def add(self, rows: Iterable[Row]) -> None:
        for row in sorted(rows, key=attrgetter("version")):
            self.rows[row.stream].append(row)

    def hash_at(self, stream: str, version: int) -> str:
        """The hash that a stream's next record follows, once it has this many."""
        if version:
            return self.rows[stream][version - 1].hash
        return self.journal.forks[stream].hash if stream in self.journal.forks else chain.ZERO

    def check_journal(self) -> BadRecord | None:
        entries = self.journal.entries
        done = len(entries)
        fresh, fault = chain.read_entries(self.rows[JOURNAL][done:], done, self.hash_at(JOURNAL, done))
        try:
            for entry in fresh:
                self.journal.apply(entry)
        except Impossible as cause:
            fault = str(cause)
        if not entries and not fault:
            fault = "it is missing"
        return BadRecord(JOURNAL, len(entries) + 1, fault) if fault else None

    def check(self, stream: str) -> BadRecord | None:
        """Bring a stream's events up to date. Its parent must have been checked first."""
        events, start = self.events[stream], self.journal.start(stream)
        if fork := self.journal.forks.get(stream):
            version = fork.n - self.journal.start(fork.parent)
            if version > len(self.events[fork.parent]) or self.hash_at(fork.parent, version) != fork.hash:
                return BadRecord(stream, fork.n, "the line forked from an event that is no longer there as it was")
        done = len(events)
        if done == len(self.rows[stream]) and (done or stream != ROOT):
            return None
        fresh, fault = chain.read_events(self.rows[stream][done:], done, self.hash_at(stream, done))
        if stream == ROOT and not done and not (fresh and isinstance(fresh[0], GameStarted)):
            return BadRecord(ROOT, 1, fault or "a game must begin with game_started")
        events += fresh
        return BadRecord(stream, start + len(events) + 1, fault) if fault else None
