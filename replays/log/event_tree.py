"""A game's events as one tree, for comparing many lines without building each of them."""

from bisect import bisect_right
from collections.abc import Iterator

from hotwash.domain.events import Event
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import ROOT
from hotwash.replays.log.store import Row


class Node:
    """Event number `n`, and with it the whole line that leads to it. `row` is the first row found to hold it."""

    __slots__ = ("_jump", "event", "n", "parent", "row")

    def __init__(self, row: Row, event: Event, parent: "Node | None") -> None:
        self.row, self.event = row, event
        self.n: int = parent.n + 1 if parent else 1
        self.parent: Node = parent or self
        self._jump: Node = self.parent
        # Skew-binary jump pointers, which reach any ancestor in a logarithmic number of steps.
        far = self.parent._jump
        if self.parent.n - far.n == far.n - far._jump.n:
            self._jump = far._jump

    def at(self, n: int) -> "Node":
        """Event `n` of this line, or its last if it is shorter."""
        node = self
        while node.n > n:
            node = node._jump if node._jump.n >= n else node.parent
        return node

    def contains(self, other: "Node") -> bool:
        return self.at(other.n) is other

    def shared_with(self, other: "Node") -> int:
        """The number of the last event that two lines have in common."""
        return bisect_right(range(1, min(self.n, other.n) + 1), False, key=lambda n: self.at(n) is not other.at(n))

    def backwards(self) -> Iterator["Node"]:
        """This event and each before it."""
        node = self
        yield node
        while node.n > 1:
            yield (node := node.parent)

    def since(self, n: int) -> list["Node"]:
        """The events after number `n`, in order."""
        return [node for _, node in zip(range(self.n - n), self.backwards(), strict=False)][::-1]


class EventTree:
    """Events by hash. Copies of one game share a node wherever they share a history."""

    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}

    def add(self, log: GameLog) -> dict[str, Node]:
        """Take in a copy's sound events, and return the last event of each stream's line."""
        heads = {}
        for stream in (ROOT, *log.journal.forks):
            fork, fault = log.journal.forks.get(stream), log.streams.check(stream)
            if fork and fault and fault.n <= fork.n:
                continue
            node = self.nodes[fork.hash] if fork else None
            for row, event in zip(log.streams.rows[stream], log.streams.events[stream], strict=False):
                node = self.nodes[row.hash] = self.nodes.get(row.hash) or Node(row, event, node)
            if node:
                heads[stream] = node
        return heads
