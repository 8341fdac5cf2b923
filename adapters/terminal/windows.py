"""Draws a map of windows in characters: each window is a bare frame, with a tag for each stack."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from hotwash.adapters.terminal.map import stack_tags
from hotwash.adapters.terminal.screen import Piece, styled
from hotwash.domain.appearance import MASK, Look, look_marker, marker_look, unit_look
from hotwash.domain.maps.grids import Point
from hotwash.domain.maps.schema import Window
from hotwash.domain.state import State

MOST_ROWS = 40
COUNTER_COLUMNS = 3
"""A window is drawn no larger than this needs."""

_Tag = tuple[Point, str, str]


def draw_windows(state: State, width: int) -> Iterator[Text]:
    """The main window, and each other that has a piece in it."""
    tags = list(_tags(state))
    for k, window in enumerate(state.opening.chart.windows):
        inside = [tag for tag in tags if all(0 <= tag[0][i] - window.at[i] <= window.size[i] for i in (0, 1))]
        if inside or not k:
            yield styled((" ".join(window.name.split()), "bold"))
            yield from _window(window, inside, width - 2, COUNTER_COLUMNS / state.opening.chart.counter)
    yield styled(("? is a masked piece and ! a marker. The map's pictures are in the browser: hotwash serve.", "dim"))


def _tags(state: State) -> Iterator[_Tag]:
    places, sides, tags = state.opening.map.places, state.opening.rulebook.sides, stack_tags(state)

    def point(place: str, look: Look) -> Point:
        return look.spot.at if look.spot and look.spot.place == place else places[place].at

    for unit in state.units.values():
        if unit.place in places:
            style = f"bold white on {sides[unit.side].colour}"
            yield point(unit.at, unit_look(unit.traits)), tags[unit.side, unit.at], style
    covered = {unit.traits.text(MASK) for unit in state.units.values()}
    for name, marked in state.marked.items():
        if marked.place and marked.place in places and name not in covered:
            sign = "?" if look_marker(name) in state.markers else "!"
            yield point(marked.place, marker_look(state.markers, name)), sign, "bold black on yellow"


def _window(window: Window, tags: Sequence[_Tag], width: int, largest: float) -> Iterator[Text]:
    across, down = (max(side, 1) for side in window.size)
    scale = min(largest, width / across, 2 * MOST_ROWS / down)  # a character is twice as high as it is wide
    columns, rows = max(round(across * scale), 2), max(round(down * scale / 2), 1)
    cells: list[list[Piece]] = [[" "] * columns for _ in range(rows)]
    for column, row, text, style in dict.fromkeys(
        (int((x - window.at[0]) * scale), min(int((y - window.at[1]) * scale / 2), rows - 1), text, style)
        for (x, y), text, style in tags
    ):
        # A tag whose room is taken goes beside the other, or is left to the roster.
        for start in (min(max(column - 1 + shift, 0), columns - len(text)) for shift in (0, 1, 2, -1, -2)):
            if cells[row][start : start + len(text)] == [" "] * len(text):
                cells[row][start : start + len(text)] = [(glyph, style) for glyph in text]
                break
    edge = styled((f"+{'-' * columns}+", "dim"))
    yield from (edge, *(styled(("|", "dim"), *line, ("|", "dim")) for line in cells), edge)
