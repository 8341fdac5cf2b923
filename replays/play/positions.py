"""Positions as people type them: `212`, `t3`, `t3:support`, a bookmark, or `end`."""

import re

from hotwash.domain.errors import Refused, listing, quoted, suggestion
from hotwash.domain.events import PhaseStarted, TurnStarted
from hotwash.domain.model import plain, sees
from hotwash.domain.rulebook import SETUP
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line

END = "end"
BY_TURN = re.compile(r"t([0-9]{1,9})(?::(.+))?")


def position(log: GameLog, line: Line, typed: str | int | None, side: str | None = None) -> int:
    """The number of the event at a position. The board there is the board just after that event."""
    word = END if typed is None else plain(str(typed))
    if word == END:
        return len(line)
    if re.fullmatch(r"[+-]?[0-9]{1,18}", word):
        if not 1 <= int(word) <= len(line):
            raise Refused(f"There is no event {int(word)}. The line {line.name} has events 1 to {len(line)}.")
        return int(word)
    if written := BY_TURN.fullmatch(word):
        return _start_of(line, int(written[1]), written[2])
    marks = bookmarks(log, line, side)
    if word not in marks:
        raise Refused(
            f"{quoted(word)} is not a position.{suggestion(word, marks)} Give an event number (212), a turn (t3), "
            f"a phase (t3:{next(iter(line.opening.rulebook.phases))}), 'end' or a bookmark (here: {listing(marks)})."
        )
    if len(marks[word]) > 1:
        raise Refused(f"{bookmark_clash(word, marks[word])} Give the event's number instead.")
    return marks[word][0]


def bookmarks(log: GameLog, line: Line, side: str | None = None) -> dict[str, list[int]]:
    """The events that each name marks. Two copies, or two sides in secret, may have given one name to several."""
    marks: dict[str, set[int]] = {}
    for note in log.journal.notes:
        if note.kind == "bookmark" and line.has(note.n, note.hash) and sees(side, note.seen_by):
            marks.setdefault(note.text, set()).add(note.n)
    return {name: sorted(events) for name, events in marks.items()}


def bookmark_clash(name: str, events: list[int]) -> str:
    return f"The bookmark {name} marks more than one event: {listing(map(str, events))}."


def _start_of(line: Line, turn: int, phase: str | None) -> int:
    now, starts = 0, {None: 1, SETUP: 1} if turn == 0 else {}
    for n, event in enumerate(line.events, 1):
        if isinstance(event, TurnStarted):
            now = event.turn
            if now > turn:
                break
            if now == turn:
                starts[None] = n
        elif isinstance(event, PhaseStarted) and now == turn:
            starts.setdefault(event.phase, n)
    if not starts:
        raise Refused(f"The line {line.name} has not reached turn {turn}. It ends in turn {now}.")
    if phase not in starts:
        raise Refused(f"Turn {turn} has no phase {quoted(phase or '')}. It has: {listing(filter(None, starts))}.")
    return starts[phase]
