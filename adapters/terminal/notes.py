"""A note, a bookmark, or a dispute with its rulings, under the event that it is about."""

from collections.abc import Mapping
from typing import Any

from hotwash.adapters.terminal.screen import say
from hotwash.replays.lines import Line

_REMEDIES = {
    "stand": "play stands",
    "edit": "the umpire's edit at event {}",
    "branch": "the corrected branch {}",
    "reading": "{} from now on",
}


def show_note(line: Line, note: Mapping[str, Any]) -> None:
    title = note["kind"].capitalize()
    if note["kind"] == "dispute":
        title += f" {note['number']} ({'open' if note['open'] else 'settled'})"
    where = "" if note["branch"] == line.name else f" of {note['branch'] or 'another line'}"
    say((title, "bold"), f" at event {note['n']}{where}: ", (note["story"] or "(hidden)", "dim"))
    _remark(note["author"] + _readers(line, note["audience"]), note["text"])
    for ruling in note.get("rulings", ()):
        _remark(f"Ruling by {ruling['author']}", ruling["text"])
        if ruling["remedy"]:
            say(f"  Remedy: {_REMEDIES[ruling['remedy']].format(ruling['refers_to'])}.")


def _readers(line: Line, audience: list[str] | None) -> str:
    if audience is None:
        return ""
    sides = line.opening.rulebook.sides
    return f" (for {' and '.join(sides[s].name for s in audience if s in sides) or 'the umpire'} only)"


def _remark(who: str, text: str) -> None:
    """Later lines are set further in, so that nobody's text can pass for a ruling."""
    say("  ", (" ".join(who.split()), "cyan"), ": ", text.replace("\n", "\n      "))
