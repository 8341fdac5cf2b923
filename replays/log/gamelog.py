"""`GameLog`: reads a stored game's lines and journal, and appends to them."""

from collections.abc import Callable, Sequence
from types import TracebackType
from typing import Self

from hotwash.domain import limits
from hotwash.domain.errors import Damaged, Refused, Stale
from hotwash.domain.events import Event
from hotwash.domain.model import known, new_word, remark
from hotwash.replays.log import chain
from hotwash.replays.log.journal import (
    GAME_MASTER,
    JOURNAL,
    MAIN,
    ROOT,
    BranchForked,
    BranchNamed,
    Entry,
    ForkKind,
    GameCreated,
    Journal,
    fresh_id,
)
from hotwash.replays.log.lines import Line
from hotwash.replays.log.names import check_names
from hotwash.replays.log.store import Conflict, Row, Store
from hotwash.replays.log.streams import BadRecord, Streams


def first_rows(events: Sequence[Event]) -> list[Row]:
    """The rows of a new game."""
    return chain.seal(JOURNAL, 0, chain.ZERO, [GameCreated()]) + chain.seal(ROOT, 0, chain.ZERO, events)


class GameLog:
    """A stored game, as of the last `refresh` or write. Threads that share one must take turns."""

    def __init__(self, store: Store, streams: Streams | None = None) -> None:
        self.store = store
        self.streams = streams or Streams()
        self._lines: dict[str, Line] = {}
        self.streams.add(store.read_new())
        self._raise_if_damaged(self.streams.check_journal())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self.store.close()

    @property
    def journal(self) -> Journal:
        return self.streams.journal

    @property
    def format_version(self) -> int:
        """The oldest version of the format that holds the whole game, with the lines that have no name."""
        for stream in (ROOT, *self.journal.forks):
            self._raise_if_damaged(self.streams.check(stream))
        return max(chain.format_version(self.journal.entries), *map(chain.format_version, self.streams.events.values()))

    def rows(self) -> list[Row]:
        """Every row: the journal's, then each stream's, parents first."""
        return [row for stream in (JOURNAL, ROOT, *self.journal.forks) for row in self.streams.rows[stream]]

    def refresh(self) -> bool:
        """Take in what others have written. Says whether there was anything."""
        if rows := self.store.read_new():
            self._add_rows(rows)
        return bool(rows)

    def line(self, name: str = MAIN) -> Line:
        name = known("branch", name, self.journal.names)
        stream = self.journal.names[name]
        line = self._lines.get(name)
        if line is None or line.stream != stream:
            line = self._lines[name] = self.line_of(stream, name)
        return line

    def line_of(self, stream: str, name: str) -> Line:
        """The line that ends in a stream, whatever names it has."""
        events: list[Event] = []
        hashes: list[str] = []
        for part in (ROOT, *(fork.stream for fork in self.journal.ancestry(stream))):
            self._raise_if_damaged(self.streams.check(part))
            start = self.journal.start(part)
            events[start:] = self.streams.events[part]
            hashes[start:] = [row.hash for row in self.streams.rows[part]]
        return Line(name, stream, events, hashes)

    def extend(self, line: Line, events: Sequence[Event]) -> None:
        """Add events to the end of a line, unless it has moved on meanwhile."""
        n, start = len(line), self.journal.start(line.stream)
        rows = chain.seal(line.stream, n - start, line.hashes[-1], events, start)
        check_names(line.opening, events, n, line.events)

        def plan() -> list[Row]:
            self.check_current(line, n)
            return rows

        self.commit(plan, events)

    def fork(
        self,
        line: Line,
        n: int,
        name: str,
        events: Sequence[Event] = (),
        *,
        why: ForkKind = "branch",
        author: str = GAME_MASTER,
        reason: str | None = None,
    ) -> Line:
        """Make a line that shares events 1 to `n` and goes on with these.

        An undo takes over the old line's name, and so does an import that is given it.
        """
        name, length, parent = new_word(name), len(line), self.journal.holder(line.stream, n)
        if why != "undo" and sum(f.why != "undo" for f in self.journal.ancestry(parent)) >= limits.BRANCH_DEPTH:
            raise Refused(f"Branches may nest {limits.BRANCH_DEPTH} deep. Branch from an earlier line instead.")
        fork = BranchForked(
            stream=fresh_id(),
            parent=parent,
            n=n,
            hash=line.hashes[n - 1],
            why=why,
            left=line.stream,
            author=remark(author, "author"),
            reason=remark(reason, "reason") if reason else None,
        )
        rows = chain.seal(fork.stream, 0, fork.hash, events, n)
        check_names(line.opening, events, n, line.events)

        def plan() -> list[Row]:
            entries: list[Entry] = [fork, BranchNamed(name=name, stream=fork.stream)]
            if why == "undo" or (why, name) == ("import", line.name):
                self.check_current(line, length)
                kept_as = self.journal.unused_name("undone" if why == "undo" else "before-import")
                entries.append(BranchNamed(name=kept_as, stream=line.stream))
            else:
                self.check_unused(name)
            return self.sealed(entries) + rows

        self.commit(plan)
        return self.line(name)

    def record(self, entries: Callable[[], Sequence[Entry]]) -> None:
        """Add to the journal. The entries are worked out again if someone else writes first."""
        self.commit(lambda: self.sealed(entries()))

    def sealed(self, entries: Sequence[Entry]) -> list[Row]:
        version = len(self.journal.entries)
        return chain.seal(JOURNAL, version, self.streams.hash_at(JOURNAL, version), entries)

    def commit(self, plan: Callable[[], list[Row]], events: Sequence[Event] = ()) -> None:
        """Write a plan's rows in one transaction. If they are just these `events`, they need not be parsed back."""
        while rows := plan():
            try:
                self.store.append(rows, chain.format_version(events or map(chain.parse, rows)))
            except Conflict:
                if not self.refresh():
                    raise Damaged(f"{self.store.name} refuses new events. `hotwash verify` says more.") from None
            else:
                if events:
                    self.streams.events[rows[0].stream] += events
                self._add_rows(rows)
                return

    def check_current(self, line: Line, n: int) -> None:
        if self.journal.names[line.name] != line.stream or len(self.line(line.name)) != n:
            raise Stale("The game has moved on since that question was asked. Nothing was written: look again.")

    def check_unused(self, name: str) -> None:
        if name in self.journal.names:
            raise Refused(f"There is already a branch called {name}. Choose another name.")

    def _add_rows(self, rows: Sequence[Row]) -> None:
        self.streams.add(rows)
        touched = {row.stream for row in rows}
        if JOURNAL in touched:
            self._raise_if_damaged(self.streams.check_journal())
        for line in self._lines.values():
            if line.stream in touched:
                self._raise_if_damaged(self.streams.check(line.stream))
                had = len(line) - self.journal.start(line.stream)
                line.events += self.streams.events[line.stream][had:]
                line.hashes += [row.hash for row in self.streams.rows[line.stream][had:]]

    def _raise_if_damaged(self, fault: BadRecord | None) -> None:
        if fault:
            what = "journal entry" if fault.stream == JOURNAL else "event"
            raise Damaged(
                f"{self.store.name} is damaged at {what} {fault.n}: {fault.cause}. "
                "`hotwash verify GAME --salvage NEW` saves the sound part to a new file."
            )
