"""Draws any map in characters: terrain by glyph and colour, names where they fit, and a tag for each stack."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_lowercase, digits

from rich.text import Text

from hotwash.adapters.terminal.canvas import MARGIN, Canvas, ground_style
from hotwash.adapters.terminal.screen import styled
from hotwash.domain.state import State

_SERIALS = digits[1:] + ascii_lowercase


def stack_tags(state: State) -> dict[tuple[str, str], str]:
    """A short tag for each side's stack in each place: its side's initial, then 1, 2, ... a, b, ..."""
    sides = list(state.opening.rulebook.sides)
    found: dict[tuple[str, str], str] = {}
    initials = [side[0].upper() for side in sides]
    for index, side in enumerate(sides):
        initial = initials[index] if initials.count(initials[index]) == 1 else chr(ord("A") + index % 26)
        places = dict.fromkeys(
            unit.place for _, unit in sorted(state.units.items()) if unit.side == side and unit.place
        )
        found |= {(side, place): initial + _SERIALS[k % len(_SERIALS)] for k, place in enumerate(places)}
    return found


def draw_map(state: State, width: int) -> Iterator[Text]:
    board = state.opening.map
    canvas = Canvas(board, width)
    sides = state.opening.rulebook.sides
    standing: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for (side, place), tag in stack_tags(state).items():
        standing[place].append((tag, f"bold white on {sides[side].colour}"))
    for lying in dict.fromkeys(c.place for c in state.casualties.values() if c.place and not c.fate and c.men):
        standing[lying].append(("+", "bold red on white"))
    for marked in dict.fromkeys(marker.place for marker in state.marked.values() if marker.place):
        standing[marked].append(("!", "bold black on yellow"))
    for place, pieces in standing.items():
        if place in board.places:
            canvas.stand(board.places[place].at, pieces)
    for spot in board.places.values():
        if spot.label:
            canvas.name(spot.at, spot.label)
    for label in board.chart.labels:
        if abs(label.angle) < 45 and len(label.text) > 1:
            canvas.name(label.at, label.text)
    yield from canvas.lines()


def in_strips(rows: Sequence[Text], width: int) -> Iterator[Text]:
    """A grid too wide for the window is cut into strips, west to east, each with the row numbers."""
    room = max(width - MARGIN, 2) // 2 * 2
    for start in range(MARGIN, max(map(len, rows)), room):
        if start > MARGIN:
            yield Text()
        yield from (row[:MARGIN] + row[start : start + room] for row in rows)


def map_key(state: State) -> Text:
    chart = state.opening.chart
    used = {*state.opening.map.terrain.values(), *(line.terrain for line in state.opening.map.lines)}
    pieces: list[str | tuple[str, str]] = []
    for name, terrain in chart.terrains.items():
        if name in used and (terrain.glyph.strip() or name in state.opening.map.terrain.values()):
            pieces += [(terrain.glyph * 2, ground_style(terrain.colour)), f" {terrain.name}  "]
    return styled(*pieces, ("+", "bold red on white"), " Casualty  ", ("!", "bold black on yellow"), " Marker")
