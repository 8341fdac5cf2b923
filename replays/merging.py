"""Joining another copy of a game to this one, so that two people can play by sending an export back and forth."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hotwash.domain.errors import Refused
from hotwash.replays.gamelog import GameLog
from hotwash.replays.journal import JOURNAL, ROOT, BranchForked, BranchNamed, Entry, fresh_id
from hotwash.replays.lines import Line
from hotwash.replays.store import MemoryStore, Row

IMPORTED = "imported"


class Joined(NamedTuple):
    """What became of one of the other copy's lines."""

    name: str
    outcome: Literal["duplicate", "continuation", "fork", "new"]
    shared: int
    """The last event that it has in common with our line of that name, or with main."""
    kept_as: str


@dataclass
class Merged:
    lines: list[Joined] = field(default_factory=list)
    notes: int = 0
    changed: bool = False


def merge(ours: GameLog, theirs: GameLog, judge: Callable[[Line, int], None]) -> Merged:
    """`judge` is given each line that goes on from one of ours, with where ours ends, and may refuse it."""
    if ours.journal.game != theirs.journal.game or ours.line().hashes[0] != theirs.line().hashes[0]:
        raise Refused(f"{theirs.store.name} is another game than {ours.store.name}. Import it into a new file.")
    merged = Merged()

    def plan() -> list[Row]:
        nonlocal merged
        merger = _Merger(ours, theirs)
        merged = merger.run()
        for joined in merged.lines:
            if joined.outcome == "continuation":
                judge(theirs.line(joined.name), joined.shared)
        rows = merger.rows()
        merged.changed = bool(rows)
        return rows

    ours.commit(plan)
    return merged


class _Merger:
    """Works on a copy of our game, since what is known of a line depends on the lines already joined."""

    def __init__(self, ours: GameLog, theirs: GameLog) -> None:
        self.ours, self.theirs = ours, theirs
        self.draft = GameLog(MemoryStore(ours.rows()))
        self.homes: dict[str, str] = {}
        """Where each of their streams ends up. One that only lags behind a line of ours has no home."""

    def run(self) -> Merged:
        for stream in (ROOT, *self.theirs.journal.forks):
            self._join_stream(stream)
        lines = [self._join_name(name) for name in self.theirs.journal.names]
        had = {note.id for note in self.ours.journal.notes}
        notes = [note for note in self.theirs.journal.notes if note.id not in had]
        self._record(*notes)
        return Merged(lines, len(notes))

    def rows(self) -> list[Row]:
        """What the draft has gained. If that is just their journal's news, it is kept as written, receipts and all."""
        draft, theirs, ours = self.draft, self.theirs, self.ours.streams.rows
        rows = [row for row in draft.rows() if row.version > len(ours.get(row.stream, ()))]
        follows = theirs.streams.rows[JOURNAL][: len(ours[JOURNAL])] == ours[JOURNAL]
        if follows and (draft.journal.names, draft.journal.forks) == (theirs.journal.names, theirs.journal.forks):
            return theirs.streams.rows[JOURNAL][len(ours[JOURNAL]) :] + [row for row in rows if row.stream != JOURNAL]
        return rows

    def _join_stream(self, stream: str) -> None:
        journal, incoming = self.draft.journal, self.theirs.line_of(stream, stream)
        if not journal.has(stream):
            fork = self.theirs.journal.forks[stream]
            nearest = self._nearest(incoming, fork.n, first=fork.parent)
            here = {"parent": journal.holder(nearest.stream, fork.n), "left": self.homes.get(fork.left, fork.left)}
            self._record(fork.model_copy(update=here))
        # Its own stream, or one that an earlier import made for it when the two copies had parted.
        made_for_it = [made.stream for made in journal.forks.values() if (made.why, made.left) == ("import", stream)]
        for home in (stream, *made_for_it):
            if self._may_grow(line := self.draft.line_of(home, home), incoming):
                self._copy(incoming, home, len(line))
                return
        nearest = self._nearest(incoming, len(incoming), first=stream)
        n = incoming.shared_with(nearest)
        if n == len(nearest) == len(incoming):
            self.homes[stream] = nearest.stream
        elif n < len(incoming):
            parted = BranchForked(
                stream=fresh_id(),
                parent=journal.holder(nearest.stream, n),
                n=n,
                hash=incoming.hashes[n - 1],
                why="import",
                left=stream,
                author="import",
                reason="Another copy went on differently",
            )
            self._record(parted)
            self._copy(incoming, parted.stream, n)

    def _nearest(self, incoming: Line, n: int, first: str) -> Line:
        """The line of ours that shares the most of their first `n` events. Among equals, the stream `first`."""
        lines = (self.draft.line_of(stream, stream) for stream in (first, ROOT, *self.draft.journal.forks))
        return max(lines, key=lambda line: min(incoming.shared_with(line), n))

    def _may_grow(self, line: Line, incoming: Line) -> bool:
        """A line of ours grows only if their line of the same name has not taken back any of it."""
        # Each copy gives its own meaning to the names that importing makes.
        names = [name for name in self.ours.journal.names_of(line.stream) if not name.startswith(IMPORTED)]
        others = [self.theirs.line(name) for name in names if name in self.theirs.journal.names]
        return all(other.has(len(line), line.hashes[-1]) for other in (incoming, *others))

    def _copy(self, incoming: Line, home: str, n: int) -> None:
        """Their rows after event `n`, byte for byte, at the end of one of our streams."""
        journal, start, rows = self.theirs.journal, self.draft.journal.start(home), []
        for number in range(n + 1, len(incoming) + 1):
            holder = journal.holder(incoming.stream, number)
            row = self.theirs.streams.rows[holder][number - journal.start(holder) - 1]
            rows.append(row._replace(stream=home, version=number - start))
        self.draft.commit(lambda: rows)
        self.homes[incoming.stream] = home

    def _join_name(self, name: str) -> Joined:
        incoming, journal = self.theirs.line(name), self.draft.journal
        home, is_ours = self.homes.get(incoming.stream), name in self.ours.journal.names
        mine = self.ours.line(name) if is_ours else self.ours.line()
        shared = incoming.shared_with(mine)
        # A line that only lags behind ours is old news, unless an undo of theirs has just taken it back there.
        behind = shared == len(incoming) and (shared == len(mine) or self.ours.journal.has(incoming.stream))
        if home is None or (is_ours and behind):
            return Joined(name, "duplicate", shared, name)
        if not is_ours and (ours := [n for n in journal.names_of(home) if self.ours.journal.names.get(n) == home]):
            return Joined(name, "duplicate", shared, ours[0])
        if shared == len(mine) if is_ours else name not in journal.names:
            if journal.names.get(name) != home:
                self._record(BranchNamed(name=name, stream=home))
            return Joined(name, "continuation" if is_ours else "new", shared, name)
        if not journal.names_of(home):
            self._record(BranchNamed(name=journal.unused_name(IMPORTED), stream=home))
        kept_as = journal.names_of(home)[0]
        known = kept_as in self.ours.journal.names and self.ours.line(kept_as).has(len(incoming), incoming.hashes[-1])
        return Joined(name, "duplicate" if known else "fork", shared, kept_as)

    def _record(self, *entries: Entry) -> None:
        self.draft.record(lambda: entries)
