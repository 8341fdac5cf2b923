"""Prints the story, line by line with event numbers, under turn and phase headings."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from hotwash.adapters.terminal.screen import say_all, styled
from hotwash.domain.events import GameStarted
from hotwash.projections.narrative import Passage, narrate, story
from hotwash.projections.phrases import phase_name
from hotwash.replays.log.lines import Line

MARGIN = 8
_STYLES = {
    "choice_made": "cyan",
    "casualty_changed": "red",
    "unit_removed": "red",
    "points_scored": "green",
    "umpire_edited": "yellow",
    "reading_changed": "yellow",
    "game_ended": "bold",
}


def tell(opening: GameStarted, passages: Iterable[Passage], *, headings_too: bool = False) -> None:
    """Print passages. The starts of turns and phases are headings, and with `headings_too`, numbered lines as well."""
    say_all(_lines(opening, passages, None, headings_too), hang=MARGIN)


def tell_since(line: Line, start: int, side: str | None = None, stop: int | None = None) -> None:
    """What happened after event `start`."""
    before = line.state(start, side)
    say_all(
        _lines(line.opening, story(narrate(line.events, side, before, stop)), (before.turn, before.phase)), hang=MARGIN
    )


def moment(opening: GameStarted, turn: int, phase: str) -> str:
    return f"Turn {turn}: {phase_name(opening, phase)}" if turn else "Set-up"


def _lines(
    opening: GameStarted, passages: Iterable[Passage], under: tuple[int, str] | None, headings_too: bool = False
) -> Iterator[Text]:
    for passage in passages:
        first, kind = passage.first, passage.first.event.type
        if kind in ("turn_started", "phase_started") and not headings_too:
            continue
        if under != (first.turn, first.phase) and kind != "turn_started":
            under = first.turn, first.phase
            yield styled("\n", (moment(opening, *under), "bold"))
        yield styled((f"{first.n:>{MARGIN - 2}}  ", "dim"), (passage.text, _STYLES.get(kind, "")))
