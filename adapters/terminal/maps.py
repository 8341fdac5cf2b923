"""Any map, in characters: terrain by glyph and colour, names where they fit, and a tag for each stack."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from string import ascii_lowercase, digits

from rich.text import Text

from hotwash.adapters.terminal.screen import styled
from hotwash.domain import grids
from hotwash.domain.grids import Point
from hotwash.domain.maps import Map, Spot
from hotwash.domain.state import State

MARGIN = 4
MOST_ROWS = 200
_SERIALS = digits[1:] + ascii_lowercase


def tags(state: State) -> dict[tuple[str, str], str]:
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


def draw(state: State, width: int) -> Iterator[Text]:
    canvas = _Canvas(state.opening.map, width)
    canvas.paint_ground()
    sides = state.opening.rulebook.sides
    standing: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for (side, place), tag in tags(state).items():
        standing[place].append((tag, f"bold white on {sides[side].colour}"))
    for lying in dict.fromkeys(c.place for c in state.casualties.values() if c.place and not c.fate and c.men):
        standing[lying].append(("+", "bold red on white"))
    for marked in dict.fromkeys(marker.place for marker in state.marked.values() if marker.place):
        standing[marked].append(("!", "bold black on yellow"))
    for place, pieces in standing.items():
        if place in canvas.board.places:
            canvas.stand(canvas.board.places[place].at, pieces)
    canvas.print_names()
    yield from canvas.lines()


def key(state: State) -> Text:
    chart = state.opening.chart
    used = {*state.opening.map.terrain.values(), *(line.terrain for line in chart.lines)}
    pieces: list[str | tuple[str, str]] = []
    for name, terrain in chart.terrains.items():
        if name in used:
            pieces += [(terrain.glyph * 2, _ground(terrain.colour)), f" {terrain.name}  "]
    return styled(*pieces, ("+", "bold red on white"), " Casualty  ", ("!", "bold black on yellow"), " Marker")


class _Canvas:
    def __init__(self, board: Map, width: int) -> None:
        self.board = board
        corners = [corner for spot in board.places.values() for corner in spot.shape]
        self.west, self.north = min(x for x, _ in corners), min(y for _, y in corners)
        across = max(max(x for x, _ in corners) - self.west, 1e-6)
        down = max(max(y for _, y in corners) - self.north, 1e-6)
        self.wide = (width - MARGIN) / across
        self.tall = min(self.wide / 2, MOST_ROWS / down)
        if board.cells:
            # Whole characters to a cell, and an even number where rows are set off by half.
            self.wide = min(max(self.wide // 1 if board.layout == "square" else self.wide // 2 * 2, 2), 6)
            self.tall = (2 if self.wide >= 4 else 1) / (1.5 * grids.HEX_RADIUS if board.layout == "hex" else 1)
            self.north += grids.HEX_RADIUS / 4 if board.layout == "hex" else 0
        columns, rows = min(round(across * self.wide), 1000), min(max(round(down * self.tall - 0.2), 1), 1000)
        self.glyphs = [[" "] * columns for _ in range(rows)]
        self.styles = [[""] * columns for _ in range(rows)]
        self.taken: set[tuple[int, int]] = set()

    def paint_ground(self) -> None:
        terrains = self.board.chart.terrains
        for spot in self.board.places.values():
            terrain, inside = terrains[spot.terrain], set(self._inside(spot))
            for column, row in inside:
                # A gap on two sides keeps neighbours of the same terrain apart.
                edge = (column + 1, row) not in inside and (column - 2, row) in inside
                shade = 0.93 if spot.cell and sum(spot.cell) % 2 else 1
                self._put(
                    column,
                    row,
                    " " if edge else terrain.glyph,
                    _ground(terrain.colour, 0.85 if edge and not spot.cell else shade),
                )
        for line in self.board.chart.lines:
            terrain = terrains[line.terrain]
            for start, end in pairwise(line.points) if terrain.glyph.strip() else ():
                steps = min(int(math.dist(start, end) * self.wide) + 1, 2000)
                for step in range(steps + 1):
                    x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
                    self._put(*self._at((x, y)), terrain.glyph, None)

    def stand(self, at: Point, pieces: Sequence[tuple[str, str]]) -> None:
        column, row = self._at(at)
        length = sum(len(text) for text, _ in pieces)
        column, row = self._room(column - length // 2, row, length, (0, 1, -1)) or (column - length // 2, row)
        for text, style in pieces:
            self._write(column, row, text, style)
            column += len(text)

    def print_names(self) -> None:
        names = [(spot.label, spot.at) for spot in self.board.places.values() if spot.label]
        names += [(label.text, label.at) for label in self.board.chart.labels if abs(label.angle) < 45]
        for text, at in names:
            column, row = self._at(at)
            text = " ".join(styled(text).plain.split())
            start = max(min(column - len(text) // 2, len(self.glyphs[0]) - len(text)), 0)
            if room := self._room(start - 1, row, len(text) + 2, (0, -1, 1)):
                self._write(room[0] + 1, room[1], text, None)

    def lines(self) -> Iterator[Text]:
        numbers = {self._at(self.board.places[p].at)[1]: cell[1] + 1 for p, cell in self.board.cells.items()}
        if self.board.cells:
            ruler = [" "] * (len(self.glyphs[0]) + MARGIN)
            for index in range(max(column for column, _ in self.board.ids) + 1):
                letters = grids.cell_id((index, 0)).rstrip(digits)
                at = max(self._at(grids.centre(self.board.layout, (index, 0)))[0] - 1, 0)
                if len(letters) < self.wide or index % 2 == 0:
                    ruler[at : at + len(letters)] = letters
            yield styled((" " * MARGIN + "".join(ruler).rstrip(), "dim"))
        for row, (glyphs, styles) in enumerate(zip(self.glyphs, self.styles, strict=True)):
            runs = groupby(zip(glyphs, styles, strict=True), key=lambda cell: cell[1])
            margin = f"{numbers.get(row, ''):>{MARGIN - 1}} " if numbers else ""
            yield styled((margin, "dim"), *(("".join(glyph for glyph, _ in run), style) for style, run in runs))

    def _at(self, point: Point) -> tuple[int, int]:
        return int((point[0] - self.west) * self.wide + 1e-6), int((point[1] - self.north) * self.tall - 1e-3)

    def _inside(self, spot: Spot) -> Iterator[tuple[int, int]]:
        """The characters whose middles are in a place. A grid's cells are drawn as bricks."""
        shape = spot.shape
        if spot.cell and self.board.layout == "hex":
            (x, y), half = spot.at, 0.75 * grids.HEX_RADIUS
            shape = (x - 0.5, y - half), (x + 0.5, y - half), (x + 0.5, y + half), (x - 0.5, y + half)
        rows = [self._at(corner)[1] for corner in shape]
        for row in range(max(min(rows), 0), min(max(rows) + 1, len(self.glyphs))):
            y = self.north + (row + 0.5) / self.tall
            crossings = sorted(
                (ax + (bx - ax) * (y - ay) / (by - ay) - self.west) * self.wide
                for (ax, ay), (bx, by) in pairwise([*shape, shape[0]])
                if (ay <= y) != (by <= y)
            )
            for enters, leaves in zip(crossings[::2], crossings[1::2], strict=True):
                yield from ((column, row) for column in range(round(enters), min(round(leaves), len(self.glyphs[0]))))

    def _room(self, column: int, row: int, length: int, shifts: Sequence[int]) -> tuple[int, int] | None:
        for shift in shifts[: 1 if self.board.cells and self.tall < 2 and length < 6 else None]:
            cells = {(column + k, row + shift) for k in range(length)}
            if 0 <= row + shift < len(self.glyphs) and not cells & self.taken:
                return column, row + shift
        return None

    def _write(self, column: int, row: int, text: str, style: str | None) -> None:
        for at, glyph in enumerate(text, max(column, 0)):
            self._put(at, row, glyph, style)
            self.taken.add((at, row))
            if style is None and 0 <= row < len(self.styles) and at < len(self.styles[row]):
                self.styles[row][at] = "black " + "".join(
                    self.styles[row][at].partition("on ")[1:] if self.styles[row][at] else "on white"
                )

    def _put(self, column: int, row: int, glyph: str, style: str | None) -> None:
        if 0 <= row < len(self.glyphs) and 0 <= column < len(self.glyphs[row]):
            self.glyphs[row][column] = glyph
            self.styles[row][column] = style or self.styles[row][column]


def _ground(colour: str, shade: float = 1) -> str:
    """A terrain's colour, with its glyph in a darker tone of the same."""
    parts = [int(colour[k : k + 2], 16) for k in (1, 3, 5)]
    ink, paper = ("#" + "".join(f"{int(part * tone):02x}" for part in parts) for tone in (0.7, shade))
    return f"{ink} on {paper}"
