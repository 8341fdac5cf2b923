"""Prints the story, line by line with event numbers, under turn and phase headings."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from rich.text import Text

from hotwash.adapters.terminal.screen import say, say_all, styled
from hotwash.domain.events import GameStarted
from hotwash.projections.narrative import Passage, narrate, story
from hotwash.projections.phrases import phase_name
from hotwash.replays.disputes.annotations import note_lines, notes_by_event
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play.undo_history import undos

MARGIN = 8
_STYLES = {
    "choice_made": "cyan",
    "casualty_changed": "red",
    "unit_removed": "red",
    "points_scored": "green",
    "umpire_edited": "yellow",
    "reading_changed": "yellow",
    "rules_changed": "yellow",
    "game_ended": "bold",
}


Notes: TypeAlias = Mapping[int, Sequence[str]]
"""The lines to print under each passage, by the number of its first event."""


def notes_for(
    log: GameLog, line: Line, side: str | None, passages: Sequence[Passage], stop: int | None = None
) -> Notes:
    """The notes and the undos that a side may read, given the whole of its story up to event `stop`."""
    shown = [passage.first.n for passage in passages]
    placed = {n: note_lines(line, notes) for n, notes in notes_by_event(log, line, side, stop, shown).items()}
    for undo in undos(log, line, side) if shown else ():
        if undo["n"] <= (stop or len(line)):
            placed.setdefault(shown[max(bisect_right(shown, undo["n"]) - 1, 0)], []).append(undo["text"])
    return placed


def tell(opening: GameStarted, passages: Iterable[Passage], notes: Notes, *, headings_too: bool = False) -> None:
    """Print passages. The starts of turns and phases are headings, and with `headings_too`, numbered lines as well."""
    say_all(_lines(opening, passages, notes, None, headings_too), hang=MARGIN)


def tell_since(
    line: Line, start: int, side: str | None = None, stop: int | None = None, notes: Notes | None = None
) -> None:
    """What happened after event `start`."""
    before = line.state(start, side)
    passages = story(narrate(line.events, side, before, stop))
    say_all(_lines(line.opening, passages, notes or {}, (before.turn, before.phase)), hang=MARGIN)


def tell_notices(notices: Iterable[str]) -> None:
    """What became of a plan."""
    for notice in notices:
        say((notice, "yellow"))


def tell_notes(lines: Iterable[str]) -> None:
    say_all(map(_note, lines), hang=MARGIN)


def moment(opening: GameStarted, turn: int, phase: str) -> str:
    return f"Turn {turn}: {phase_name(opening, phase)}" if turn else "Set-up"


def _lines(
    opening: GameStarted,
    passages: Iterable[Passage],
    notes: Notes,
    under: tuple[int, str] | None,
    headings_too: bool = False,
) -> Iterator[Text]:
    for passage in passages:
        first, kind = passage.first, passage.first.event.type
        heading = kind in ("turn_started", "phase_started") and not headings_too
        if heading and first.n not in notes:
            continue
        if under != (first.turn, first.phase) and kind != "turn_started":
            under = first.turn, first.phase
            yield styled("\n", (moment(opening, *under), "bold"))
        if not heading:
            yield styled((f"{first.n:>{MARGIN - 2}}  ", "dim"), (passage.text, _STYLES.get(kind, "")))
        yield from map(_note, notes.get(first.n, ()))


def _note(text: str) -> Text:
    return styled(" " * MARGIN, (text, "italic magenta"))
