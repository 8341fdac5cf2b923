"""Sets notes, bookmarks and disputes beside the events that they are about, for the log and its exports."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NotRequired, cast

from hotwash.projections import entries
from hotwash.projections.views import seen
from hotwash.replays.disputes.notes import Note, notes, readers
from hotwash.replays.disputes.remedies import remedy_text
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play.undo_history import UndoRecord, undos


class LogEntry(entries.LogEntry):
    """The keys that every event has, and `notes` if it has any. Each also has the fields of its own type."""

    notes: NotRequired[list[Note]]
    undos: NotRequired[list[UndoRecord]]
    """The undos that went back to just after this event."""


def notes_by_event(
    log: GameLog, line: Line, side: str | None, stop: int | None = None, shown: Sequence[int] | None = None
) -> dict[int, list[Note]]:
    """What a side may read, up to event `stop`. A note whose event is not `shown` goes with the last one that is."""
    readable = [note for note in notes(log, line, side) if stop in (None, len(line)) or note["n"] <= (stop or 0)]
    if readable and shown is None:
        shown = [n for n, _ in seen(line.events, side)]
    placed: dict[int, list[Note]] = {}
    for note in readable:
        if shown:
            placed.setdefault(shown[bisect_right(shown, note["n"]) - 1], []).append(note)
    return placed


def log_entries(
    log: GameLog, line: Line, side: str | None, wanted: entries.Filter, stop: int | None = None
) -> Iterator[LogEntry]:
    placed = notes_by_event(log, line, side, stop)
    undone: dict[int, list[UndoRecord]] = {}
    if records := undos(log, line, side):
        shown = [n for n, _ in seen(line.events, side)]
        for undo in records:
            undone.setdefault(shown[bisect_right(shown, undo["n"]) - 1], []).append(undo)
    for plain in entries.entries(line.events, line.hashes, side, wanted, stop):
        entry = cast("LogEntry", plain)
        if entry["n"] in placed:
            entry["notes"] = placed[entry["n"]]
        if entry["n"] in undone:
            entry["undos"] = undone[entry["n"]]
        yield entry


def note_lines(line: Line, listed: Sequence[Note]) -> list[str]:
    """One line for each note and each ruling, so that nobody's text can pass for another line."""
    written = []
    for note in listed:
        title = f"{note['kind'].capitalize()} {note.get('number', '')}"
        where = "" if note["branch"] == line.name else f" of {note['branch'] or 'another line'}"
        who = ", ".join(filter(None, (note["author"], readers(line, note["audience"]))))
        written.append(f"{title} at event {note['n']}{where} ({who}): {note['text']}")
        for ruling in note.get("rulings", ()):
            remedy = f" Remedy: {remedy_text(ruling)}." if ruling["remedy"] else ""
            written.append(f"Ruling ({ruling['author']}): {ruling['text']}{remedy}")
    return [" ".join(text.split()) for text in written]
