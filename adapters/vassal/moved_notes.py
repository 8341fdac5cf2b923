"""Keeps notes on their steps when a late log has made the rest of a game be imported again."""

from collections.abc import Sequence

from hotwash.domain.events import StepImported
from hotwash.replays.log.journal import NoteAdded
from hotwash.replays.log.lines import Line


def moved_notes(notes: Sequence[NoteAdded], old: Line, new: Line) -> list[NoteAdded]:
    """A note goes to the like event of the same step, or else to the step's start. One on no imported step stays."""
    steps = {(e.file, e.step): n for n, e in enumerate(new.events) if isinstance(e, StepImported)}
    moved = []
    for note in notes:
        if old.has(note.n, note.hash) and not new.has(note.n, note.hash):
            first = old.events[old.step_start(note.n - 1)]
            if isinstance(first, StepImported) and (start := steps.get((first.file, first.step))) is not None:
                n = _like(old, note.n, new, start)
                moved.append(note.model_copy(update={"n": n, "hash": new.hashes[n - 1], "moved": True}))
    return moved


def _like(old: Line, n: int, new: Line, start: int) -> int:
    def sort(line: Line, number: int) -> tuple[object, ...]:
        event = line.events[number - 1]
        return event.type, getattr(event, "unit", None), getattr(event, "faces", None), getattr(event, "text", None)

    for number in range(start + 1, len(new) + 1):
        if sort(new, number) == sort(old, n):
            return number
        if new.events[number - 1].type == "step_ended":
            break
    return start + 1
