"""Merges the streams, branch names and notes of two copies of a game, for play by e-mail."""

from collections.abc import Callable
from itertools import count
from typing import Literal, NamedTuple, TypeAlias

from hotwash.domain.errors import Refused
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import ROOT, BranchForked, BranchNamed, Entry, fresh_id
from hotwash.replays.log.lines import Line
from hotwash.replays.log.store import MemoryStore, Row

IMPORTED = "imported-"

Outcome: TypeAlias = Literal["duplicate", "continuation", "fork", "new"]


class Joined(NamedTuple):
    """What became of one of the other copy's lines."""

    name: str
    outcome: Outcome
    shared: int
    """The last event that it has in common with our line of that name, or with main."""
    kept_as: str


class Merged(NamedTuple):
    """The outcome of a merge: each of their lines, the number of new notes, and whether anything was written."""

    lines: list[Joined]
    notes: int
    changed: bool


def merge(ours: GameLog, theirs: GameLog, judge: Callable[[Line, int], None]) -> Merged:
    """`judge` is given each line that goes on from one of ours, with where ours ends, and may refuse it."""
    if ours.journal.game != theirs.journal.game or ours.line().hashes[0] != theirs.line().hashes[0]:
        raise Refused(f"{theirs.store.name} is another game than {ours.store.name}. Import it into a new file.")
    results: list[Merged] = []

    def plan() -> list[Row]:
        follows = _is_fast_forward(ours, theirs)
        lines = _outcomes(ours, theirs, every_name=follows)
        for joined in lines:
            if joined.outcome == "continuation":
                judge(theirs.line(joined.name), joined.shared)
        # Where it can be, their copy is taken as written, so that both players keep the same receipts.
        whole = theirs if follows else _MergedCopy(ours, theirs).join(lines)
        rows = [row for row in whole.rows() if row.version > len(ours.streams.rows.get(row.stream, ()))]
        results.append(Merged(lines, len(whole.journal.notes) - len(ours.journal.notes), bool(rows)))
        return rows

    ours.commit(plan)
    return results[-1]


def _contains(line: Line, part: Line) -> bool:
    return line.has(len(part), part.hashes[-1])


def _is_fast_forward(ours: GameLog, theirs: GameLog) -> bool:
    """Whether their copy has all of ours, and has taken nothing back."""
    if any(theirs.streams.rows.get(stream, [])[: len(rows)] != rows for stream, rows in ours.streams.rows.items()):
        return False
    return all(_contains(theirs.line(name), ours.line(name)) for name in ours.journal.names)


def _outcomes(ours: GameLog, theirs: GameLog, every_name: bool) -> list[Joined]:
    mine = {name: ours.line(name) for name in ours.journal.names}
    fresh = (name for k in count(1) if (name := f"{IMPORTED}{k}") not in {*mine, *theirs.journal.names})
    earlier = {name for name in mine if name.startswith(IMPORTED) and name not in theirs.journal.names}
    outcomes = []
    for name in theirs.journal.names:
        line = theirs.line(name)
        shared = line.shared_with(mine.get(name) or ours.line())
        # A line that only lags behind one of ours is a duplicate, unless it is an undo or a branch that is new here.
        holders = (other for other in (name, *mine) if other in mine and _contains(mine[other], line))
        old = next(holders, None) if ours.journal.has(line.stream) else None
        if name in mine and _contains(line, mine[name]):
            outcomes.append(Joined(name, "duplicate" if shared == len(line) else "continuation", shared, name))
        elif old and not every_name:
            outcomes.append(Joined(name, "duplicate", shared, old))
        elif name not in mine:
            outcomes.append(Joined(name, "new", shared, name))
        else:
            # If this fork came before, the branch that it was kept as goes on.
            kept = next((n for n in sorted(earlier) if len(mine[n]) > shared and _contains(line, mine[n])), None)
            earlier -= {kept}
            outcomes.append(Joined(name, "fork", shared, kept or next(fresh)))
    return outcomes


class _MergedCopy:
    """An in-memory copy of our game, to which their events are added first, and then their branch names."""

    def __init__(self, ours: GameLog, theirs: GameLog) -> None:
        self._ours, self._theirs, self._log = ours, theirs, GameLog(MemoryStore(ours.rows()))

    def join(self, outcomes: list[Joined]) -> GameLog:
        for stream in (ROOT, *self._theirs.journal.forks):
            self._copy_stream(stream)
        heads = {name: self._ours.line(name) for name in self._ours.journal.names}
        heads |= {j.kept_as: self._theirs.line(j.name) for j in outcomes if j.outcome != "duplicate"}
        for name, line in heads.items():
            self._name_head(name, line)
        had = {note.id for note in self._ours.journal.notes}
        self._record(*(note for note in self._theirs.journal.notes if note.id not in had))
        return self._log

    def _copy_stream(self, stream: str) -> None:
        journal, incoming = self._log.journal, self._theirs.line_of(stream, stream)
        if not journal.has(stream):
            fork = self._theirs.journal.forks[stream]
            self._record(fork.model_copy(update={"parent": self._holder(incoming, fork.n, fork.parent)}))
        lines = self._lines(stream)
        if any(_contains(line, incoming) for line in lines):
            return
        # Its own stream goes on, or one that an earlier import made for it when the two copies had parted.
        homes = [
            stream,
            *(fork.stream for fork in journal.forks.values() if (fork.why, fork.left) == ("import", stream)),
        ]
        home = next((line for line in lines if line.stream in homes and _contains(incoming, line)), None)
        home = home or self._fork(incoming, max(map(incoming.shared_with, lines)))
        rows, their, start = [], self._theirs.journal, journal.start(home.stream)
        for n in range(len(home) + 1, len(incoming) + 1):
            holder = their.holder(stream, n)
            row = self._theirs.streams.rows[holder][n - their.start(holder) - 1]
            rows.append(row._replace(stream=home.stream, version=n - start))
        self._log.commit(lambda: rows)

    def _name_head(self, name: str, head: Line) -> None:
        """Make a name end exactly at this head, even if its stream has just grown by something that they undid."""
        names = self._log.journal.names
        exact = (line for line in self._lines(head.stream) if len(line) == len(head) and _contains(line, head))
        streams = [line.stream for line in exact]
        if names.get(name) not in streams:
            # Two names on one stream would move together.
            free = next((stream for stream in streams if stream not in names.values()), None)
            self._record(BranchNamed(name=name, stream=free or self._fork(head, len(head)).stream))

    def _fork(self, line: Line, n: int) -> Line:
        fork = BranchForked(
            stream=fresh_id(),
            parent=self._holder(line, n, line.stream),
            n=n,
            hash=line.hashes[n - 1],
            why="import",
            left=line.stream,
            author="import",
            reason="The two copies went on differently",
        )
        self._record(fork)
        return self._log.line_of(fork.stream, fork.stream)

    def _holder(self, line: Line, n: int, likeliest: str) -> str:
        """The stream that holds that line's event `n` here."""
        having = next(ours for ours in self._lines(likeliest) if ours.has(n, line.hashes[n - 1]))
        return self._log.journal.holder(having.stream, n)

    def _lines(self, first: str) -> list[Line]:
        streams = dict.fromkeys((first, ROOT, *self._log.journal.forks))
        return [self._log.line_of(stream, stream) for stream in streams]

    def _record(self, *entries: Entry) -> None:
        self._log.record(lambda: entries)
