"""The undos that were made on the way to a line, for its log."""

from bisect import bisect
from collections.abc import Iterable
from typing import NamedTuple, TypedDict

from hotwash.domain import events as ev
from hotwash.domain.model import sees
from hotwash.replays.correction.matching import AnswerMatcher
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN, BranchForked
from hotwash.replays.log.lines import Line
from hotwash.replays.play.branching import hides_reasons
from hotwash.replays.play.undo_preview import describe


class UndoRecord(TypedDict):
    n: int
    """It belongs after this event of the line, which the viewer may not be able to see."""
    text: str
    """One line, with the author and the reason: `Undo (Ann): took back the order “Chalk 2 Alpha: move”. Reason: ...`"""
    author: str | None
    reason: str | None
    at: str
    kept_as: str | None
    """The branch that has what was taken back."""


class PlacedUndo(NamedTuple):
    """An undo that belongs after event `n` of a line. It is `carried` if a correction brought it there."""

    fork: BranchForked
    n: int
    carried: bool = False


def undos(log: GameLog, line: Line, side: str | None = None, *, only_carried: bool = False) -> list[UndoRecord]:
    """Oldest first, with those that a later undo went back past. A side is not told of undos that it could not see."""
    found = [undo for undo in placed_undos(log, line.stream) if undo.carried or not only_carried]
    private = bool(found) and hides_reasons(log, side)
    records = (_record(log, line, min(undo.n, len(line)), undo.fork, side, private) for undo in found)
    return [record for record in records if record]


def placed_undos(log: GameLog, stream: str) -> list[PlacedUndo]:
    """Every undo on the way to a stream, and those of a corrected line whose surrounding play was carried."""
    forks: dict[str, BranchForked] = {}
    while (fork := log.journal.forks.get(stream)) and stream not in forks and log.journal.has(fork.left):
        forks[stream], stream = fork, fork.left
    placed: list[PlacedUndo] = []
    for fork in reversed(forks.values()):
        if fork.why == "undo":
            placed = [*(undo._replace(n=min(undo.n, fork.n)) for undo in placed), PlacedUndo(fork, fork.n)]
            continue
        later = [undo for undo in placed if undo.n > fork.n]
        placed = [undo for undo in placed if undo.n <= fork.n]
        if later and fork.why == "correction":
            old, new = log.line_of(fork.left, MAIN), log.line_of(fork.stream, MAIN)
            places = _carried_places(old, new, (undo.n for undo in later))
            placed += [PlacedUndo(undo.fork, places[undo.n], carried=True) for undo in later if undo.n in places]
    return placed


def _carried_places(old: Line, new: Line, places: Iterable[int]) -> dict[int, int]:
    """Where each place on the old line is on the new, if the next answer or the last choice came up again."""
    start = old.step_start(old.shared_with(new))
    matcher, first = AnswerMatcher(old.events, old.state(start), len(old)), start
    for n, event in enumerate(new.events[start:], start + 1):
        if isinstance(event, ev.Answer):
            matcher.record(n, event)
        elif isinstance(event, ev.StepEnded):
            matcher.end_step(new.events[first:n])
            first = n
    was, now = (
        [n for n, event in enumerate(line.events, 1) if isinstance(event, ev.ChoiceMade)] for line in (old, new)
    )
    found = {}
    for place in places:
        following = next((n for n in range(place + 1, len(old) + 1) if isinstance(old.events[n - 1], ev.Answer)), 0)
        if following in matcher.pairs:
            found[place] = matcher.pairs[following] - 1
        elif (k := bisect(was, place)) and (before := matcher.pairs.get(was[k - 1])):
            found[place] = next((n - 1 for n in now if n > before), len(new))
    return found


def _record(log: GameLog, line: Line, n: int, fork: BranchForked, side: str | None, private: bool) -> UndoRecord | None:
    left = log.line_of(fork.left, line.name)
    thrown = left.events[fork.n :]
    if not thrown or not sees(side, thrown[0].seen_by):
        return None
    before = (line if line.has(fork.n, fork.hash) else left).state(fork.n, side)
    author, reason = (None, None) if private else (fork.author, fork.reason)
    taken = describe(left.events, side, before)
    text = f"Undo ({author}): took back {taken}." if author else f"Undo: took back {taken}."
    return {
        "n": n,
        "text": " ".join((f"{text} Reason: {reason}" if reason else text).split()),
        "author": author,
        "reason": reason,
        "at": fork.at,
        "kept_as": next(reversed(log.journal.names_of(fork.left)), None),
    }
