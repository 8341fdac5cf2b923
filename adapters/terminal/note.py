"""Prints a note, a bookmark, or a dispute with its rulings, under the event that it is about."""

from hotwash.adapters.terminal.screen import say
from hotwash.replays.disputes.notes import Note, readers
from hotwash.replays.disputes.remedies import remedy_text
from hotwash.replays.log.lines import Line


def show_note(line: Line, note: Note) -> None:
    title = note["kind"].capitalize()
    if note["kind"] == "dispute":
        title += f" {note['number']} ({'open' if note['open'] else 'settled'})"
    where = "" if note["branch"] == line.name else f" of {note['branch'] or 'another line'}"
    say((title, "bold"), f" at event {note['n']}{where}: ", (note["story"] or "(hidden)", "dim"))
    only = readers(line, note["audience"])
    _remark(note["author"] + (only and f" ({only})"), note["text"])
    for ruling in note.get("rulings", ()):
        _remark(f"Ruling by {ruling['author']}", ruling["text"])
        if ruling["remedy"]:
            say(f"  Remedy: {remedy_text(ruling)}.")


def _remark(who: str, text: str) -> None:
    """Later lines are set further in, so that nobody's text can pass for a ruling."""
    say("  ", (" ".join(who.split()), "cyan"), ": ", text.replace("\n", "\n      "))
