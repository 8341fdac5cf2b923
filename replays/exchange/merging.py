"""Merges the streams, branch names, notes and pictures of two copies of a game, for play by e-mail."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import Literal, NamedTuple, TypeAlias

from hotwash.domain.errors import Refused
from hotwash.replays.log.event_tree import EventTree, Node
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN, ROOT, BranchForked, BranchNamed, Entry, fresh_id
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


class _Copy:
    """One copy of the game, with the last event of each stream's line and of each name's."""

    def __init__(self, log: GameLog, tree: EventTree) -> None:
        self.log, self.journal, self.heads = log, log.journal, tree.add(log)
        for stream in (ROOT, *log.journal.forks):
            if log.streams.check(stream):
                log.line_of(stream, stream)  # Raises Damaged, which says where.
        self.named = {name: self.heads[stream] for name, stream in log.journal.names.items()}


def merge(ours: GameLog, theirs: GameLog, judge: Callable[[GameLog, list[Joined]], None]) -> Merged:
    """`judge` is given the game as it would be stored, with what became of their lines, and may refuse it."""
    if ours.journal.game != theirs.journal.game or ours.line().hashes[0] != theirs.line().hashes[0]:
        raise Refused(f"{theirs.store.name} is another game than {ours.store.name}. Import it into a new file.")
    results: list[Merged] = []

    def plan() -> list[Row]:
        tree = EventTree()
        mine, sent = _Copy(ours, tree), _Copy(theirs, tree)
        follows = _is_fast_forward(mine, sent)
        lines = _outcomes(mine, sent, every_name=follows)
        # Where it can be, their copy is taken as written, so that both players keep the same receipts.
        whole = theirs if follows else _MergedCopy(mine, sent, tree).join(lines)
        judge(whole, lines)
        rows = [row for row in whole.rows() if row.version > len(ours.streams.rows.get(row.stream, ()))]
        results.append(Merged(lines, len(whole.journal.notes) - len(ours.journal.notes), bool(rows)))
        return rows

    ours.commit(plan)
    return results[-1]


def _is_fast_forward(ours: _Copy, theirs: _Copy) -> bool:
    """Whether their copy has all of ours, and has taken nothing back."""
    sent = theirs.log.streams.rows
    if any(sent.get(stream, [])[: len(rows)] != rows for stream, rows in ours.log.streams.rows.items()):
        return False
    return all(theirs.named[name].contains(head) for name, head in ours.named.items())


def _first_holders(heads: Iterable[tuple[str, Node]]) -> dict[Node, str]:
    """For each event, the first of these lines that has it."""
    holders: dict[Node, str] = {}
    for name, head in heads:
        for node in head.backwards():
            if node in holders:
                break
            holders[node] = name
    return holders


def _outcomes(ours: _Copy, theirs: _Copy, every_name: bool) -> list[Joined]:
    mine, holders = ours.named, _first_holders(ours.named.items())
    fresh = (name for k in count(1) if (name := f"{IMPORTED}{k}") not in mine and name not in theirs.named)
    earlier = sorted(name for name in mine if name.startswith(IMPORTED) and name not in theirs.named)
    outcomes = []
    for name, head in theirs.named.items():
        shared = head.shared_with(mine.get(name, mine[MAIN]))
        # A line that only lags behind one of ours is a duplicate, unless it is an undo or a branch that is new here.
        old = name if name in mine and shared == head.n else holders.get(head)
        if name in mine and shared == mine[name].n:
            outcomes.append(Joined(name, "duplicate" if shared == head.n else "continuation", shared, name))
        elif old and not every_name and ours.journal.has(theirs.journal.names[name]):
            outcomes.append(Joined(name, "duplicate", shared, old))
        elif name not in mine:
            outcomes.append(Joined(name, "new", shared, name))
        else:
            # If this fork came before, the branch that it was kept as goes on.
            kept = next((other for other in earlier if mine[other].n > shared and head.contains(mine[other])), None)
            if kept:
                earlier.remove(kept)
            outcomes.append(Joined(name, "fork", shared, kept or next(fresh)))
    return outcomes


class _MergedCopy:
    """An in-memory copy of our game, to which their events are added first, and then their branch names."""

    def __init__(self, ours: _Copy, theirs: _Copy, tree: EventTree) -> None:
        self._ours, self._theirs, self._nodes = ours, theirs, tree.nodes
        self._log, self._heads = GameLog(MemoryStore(ours.log.rows())), dict(ours.heads)
        self._holders = _first_holders(self._heads.items())
        self._copied_to: dict[str, str] = {}
        self._import_forks: dict[str, list[str]] = defaultdict(list)
        for fork in ours.journal.forks.values():
            self._import_forks[fork.left] += [fork.stream] * (fork.why == "import")

    def join(self, outcomes: list[Joined]) -> GameLog:
        for stream, incoming in self._theirs.heads.items():
            self._copied_to[stream] = self._copy_stream(stream, incoming)
        ours, theirs = self._ours.journal.names, self._theirs.journal.names
        wanted = {name: (head, ours[name]) for name, head in self._ours.named.items()}
        arrived = (joined for joined in outcomes if joined.outcome != "duplicate")
        wanted |= {j.kept_as: (self._theirs.named[j.name], self._copied_to[theirs[j.name]]) for j in arrived}
        self._name_heads(wanted)
        had = {note.id for note in self._ours.journal.notes}
        self._record(*(note for note in self._theirs.journal.notes if note.id not in had))
        held, sent = self._ours.journal.pictures, self._theirs.journal.pictures
        self._record(*dict.fromkeys(entry for name, entry in sent.items() if name not in held))
        kept = {source.data for source in self._ours.journal.sources}
        self._record(*(source for source in self._theirs.journal.sources if source.data not in kept))
        return self._log

    def _copy_stream(self, stream: str, incoming: Node) -> str:
        """Returns a stream whose line has all of theirs here."""
        if not self._log.journal.has(stream):
            fork = self._theirs.journal.forks[stream]
            parent = self._holder(self._nodes[fork.hash], self._copied_to[fork.parent])
            left = fork.left if fork.why == "import" else self._copied_to.get(fork.left, fork.left)
            self._add_fork(fork.model_copy(update={"parent": parent, "left": left}))
        # Its own stream goes on, or one that an earlier import made for it when the two copies had parted.
        homes = [stream, *self._import_forks[stream]]
        if incoming in self._holders:
            return next((home for home in homes if self._heads[home].contains(incoming)), self._holders[incoming])
        home = next((home for home in homes if incoming.contains(self._heads[home])), None)
        home = home or self._fork(next(node for node in incoming.backwards() if node in self._holders), stream)
        nodes, start = incoming.since(self._heads[home].n), self._log.journal.start(home)
        self._log.commit(lambda: [node.row._replace(stream=home, version=node.n - start) for node in nodes])
        self._heads[home] = incoming
        self._holders |= {node: home for node in nodes if node not in self._holders}
        return home

    def _name_heads(self, wanted: dict[str, tuple[Node, str]]) -> None:
        """Make each name end exactly at its head, even if its stream has just grown by something that they undid."""
        names, ending = self._log.journal.names, defaultdict(list)
        for stream, head in self._heads.items():
            ending[head].append(stream)
        users = Counter(names.values())
        for name, (head, likeliest) in wanted.items():
            if name in names and self._heads[names[name]] is head:
                continue
            # Two names on one stream would move together.
            free = (
                stream for stream in (likeliest, *ending[head]) if self._heads[stream] is head and not users[stream]
            )
            stream = next(free, None) or self._fork(head, likeliest)
            users[names.get(name, "")] -= 1
            users[stream] += 1
            self._record(BranchNamed(name=name, stream=stream))

    def _fork(self, node: Node, left: str) -> str:
        fork = BranchForked(
            stream=fresh_id(),
            parent=self._holder(node, left),
            n=node.n,
            hash=node.row.hash,
            why="import",
            left=left,
            author="import",
            reason="The two copies went on differently",
        )
        self._add_fork(fork)
        return fork.stream

    def _add_fork(self, fork: BranchForked) -> None:
        self._record(fork)
        self._heads[fork.stream] = self._nodes[fork.hash]
        self._import_forks[fork.left] += [fork.stream] * (fork.why == "import")

    def _holder(self, node: Node, likeliest: str) -> str:
        """The stream that holds an event here."""
        stream = likeliest if self._heads[likeliest].contains(node) else self._holders[node]
        return self._log.journal.holder(stream, node.n)

    def _record(self, *entries: Entry) -> None:
        self._log.record(lambda: entries)
