"""The undos that were made on the way to a line, for its log."""

from typing import TypedDict

from hotwash.domain import limits
from hotwash.domain.model import sees
from hotwash.projections.orders import orders
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import BranchForked
from hotwash.replays.log.lines import Line
from hotwash.replays.play.branching import hides_reasons
from hotwash.replays.play.undo_preview import describe


class UndoRecord(TypedDict):
    n: int
    """It belongs after this event of the line, which the viewer may not be able to see."""
    text: str
    """One line, with the author and the reason: `Undo (Ann): took back the order Chalk 2 Alpha, move. Reason: ...`"""
    author: str | None
    reason: str | None
    at: str
    kept_as: str | None
    """The branch that has what was taken back."""


def undos(log: GameLog, line: Line, side: str | None = None) -> list[UndoRecord]:
    """Oldest first, with those that a later undo went back past. A side is not told of undos that it could not see."""
    found: list[tuple[int, BranchForked]] = []
    stream, shared, forked = line.stream, len(line), limits.EVENTS
    visited = set[str]()
    while (fork := log.journal.forks.get(stream)) and stream not in visited:
        visited.add(stream)
        shared = min(shared, fork.n)
        if fork.why != "undo":
            forked = min(forked, fork.n)
        elif fork.n <= forked:
            found.append((shared, fork))
        stream = fork.left
    private = bool(found) and hides_reasons(log, side)
    records = (_record(log, line, n, fork, side, private) for n, fork in reversed(found) if log.journal.has(fork.left))
    return [record for record in records if record]


def _record(log: GameLog, line: Line, n: int, fork: BranchForked, side: str | None, private: bool) -> UndoRecord | None:
    left = log.line_of(fork.left, line.name)
    thrown = left.events[fork.n :]
    if not thrown or not sees(side, thrown[0].seen_by):
        return None
    order = next(orders((k, event) for k, event in enumerate(thrown) if sees(side, event.seen_by)), None)
    before = (line if line.has(fork.n, fork.hash) else left).state(fork.n, side)
    author, reason = (None, None) if private else (fork.author, fork.reason)
    taken = describe(thrown[0], order.words if order else "", before)
    text = f"Undo ({author}): took back {taken}." if author else f"Undo: took back {taken}."
    return {
        "n": n,
        "text": " ".join((f"{text} Reason: {reason}" if reason else text).split()),
        "author": author,
        "reason": reason,
        "at": fork.at,
        "kept_as": next(reversed(log.journal.names_of(fork.left)), None),
    }
