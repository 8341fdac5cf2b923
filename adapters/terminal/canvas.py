"""A grid of characters on which a map's terrain, names and stacks are drawn."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product

from rich.text import Text

from hotwash.adapters.terminal.screen import Piece, styled
from hotwash.domain.maps import grids
from hotwash.domain.maps.board import Map, Spot
from hotwash.domain.maps.grids import Point
from hotwash.domain.maps.numbering import References
from hotwash.domain.maps.schema import Line

MARGIN = 4
OPEN_GROUND = ".,'"
LARGEST = 400
"""Characters each way, however long and thin a map is."""


def ground_style(colour: str, shade: float = 1) -> str:
    """A terrain's colour, with its glyph in a darker tone of the same."""
    parts = [int(colour[k : k + 2], 16) for k in (1, 3, 5)]
    ink, paper = ("#" + "".join(f"{int(part * tone):02x}" for part in parts) for tone in (0.65, shade))
    return f"{ink} on {paper}"


class Canvas:
    def __init__(self, board: Map, width: int) -> None:
        self._board = board
        corners = [corner for spot in board.places.values() for corner in _squared(spot, board)]
        self._west, self._north = min(x for x, _ in corners), min(y for _, y in corners)
        across = max(max(x for x, _ in corners) - self._west, 1e-6)
        down = max(max(y for _, y in corners) - self._north, 1e-6)
        self._wide = (width - MARGIN) / across
        self._tall = min(self._wide / 2, LARGEST / down)
        pitch = board.lattice.pitch
        if board.lattice.in_columns:
            # Two lines to a cell, so that a column can be set off by half.
            self._wide, self._tall = min(max(self._wide * pitch[0] // 1, 3), 6) / pitch[0], 2
        elif board.cells:
            # Whole characters to a cell, and an even number where rows are set off by half.
            self._wide = min(max(self._wide // 1 if board.layout == "square" else self._wide // 2 * 2, 2), 6)
            self._tall = (2 if self._wide > 4 else 1) / pitch[1]
        self._columns = max(round(min(across * self._wide, LARGEST)), 1)
        self._rows = max(round(min(down * self._tall, LARGEST)), 1)
        self._cells: dict[tuple[int, int], tuple[str, str]] = {}
        self._taken: set[tuple[int, int]] = set()
        self._outlined: dict[tuple[int, int], str] = {}
        for spot in board.places.values():
            self._paint(spot)
        self._outline()
        for line in board.lines:
            self._rule(line)

    def stand(self, at: Point, pieces: Sequence[tuple[str, str]]) -> None:
        """Write tags at a point, or if it is taken, next to it."""
        column, row = self._at(at)
        length = sum(len(text) for text, _ in pieces)
        column = max(min(column - length // 2, self._columns - length), 0)
        row = self._room(column, row, length, (0,) if self._board.cells else (0, 1, -1), or_else=row) or 0
        for text, style in pieces:
            for glyph in text:
                self._cells[column, row] = glyph, style
                self._taken.add((column, row))
                column += 1

    def name(self, at: Point, text: str) -> None:
        """Write a name at a point, if there is room."""
        text = " ".join(styled(text).plain.split())
        column, near = self._at(at)
        column = max(min(column - len(text) // 2, self._columns - len(text)), 0)
        shifts = (0, 1) if self._board.lattice.in_columns else (0, -1, 1)
        row = self._room(column - 1, near, len(text) + 2, shifts)
        if row is not None and self._board.cells:
            # On a grid every character is ground that matters, so a name goes where it hides the least.
            free = [near + k for k in shifts if self._room(column - 1, near, len(text) + 2, (k,)) is not None]
            row = min(free, key=lambda r: self._hidden(column, r, len(text)))
        for offset, glyph in enumerate(text if row is not None else ""):
            cell = column + offset, row or 0
            if cell not in self._taken:
                paper = self._cells.get(cell, ("", ""))[1].partition(" on ")[2]
                self._cells[cell] = glyph, f"black on {paper}" if paper else ""
                self._taken.add(cell)

    def lines(self) -> Iterator[Text]:
        board, numbers = self._board, {}
        if board.chart.grid and board.cells:
            references = board.chart.grid.references()
            rows = {row for _, row in board.ids}
            numbers = {self._at(board.lattice.centre((0, row)))[1]: references.row(row)[1 - MARGIN :] for row in rows}
            yield styled((" " * MARGIN + self._ruler(references), "dim"))
        for row in range(self._rows):
            cells = (self._cells.get((column, row), (" ", "")) for column in range(self._columns))
            runs: list[Piece] = [
                ("".join(glyph for glyph, _ in run), style) for style, run in groupby(cells, key=lambda cell: cell[1])
            ]
            yield styled((f"{numbers.get(row, ''):>{MARGIN - 1}} " if numbers else "", "dim"), *runs)

    def _hidden(self, column: int, row: int, length: int) -> int:
        return len({self._cells.get((column + k, row), " ")[0] for k in range(length)} - set(OPEN_GROUND + " "))

    def _ruler(self, references: References) -> str:
        ruler = [" "] * self._columns
        for index in range(max(column for column, _ in self._board.ids) + 1):
            letters = references.column(index)
            at = max(self._at(self._board.lattice.centre((index, 0)))[0] - 1, 0)
            if len(letters) < round(self._wide * self._board.lattice.pitch[0]) or index % 2 == 0:
                ruler[at : at + len(letters)] = letters
        return "".join(ruler[: self._columns]).rstrip()

    def _paint(self, spot: Spot) -> None:
        terrain, inside = self._board.chart.terrains[spot.terrain], set(self._inside(spot))
        # Open ground gets few marks or none, so that what matters stands out.
        is_open, middle = terrain.glyph in OPEN_GROUND, self._at(spot.at)
        style = ground_style(terrain.colour, 0.95 if spot.cell and sum(spot.cell) % 2 else 1)
        for column, row in inside:
            if spot.cell:
                blank = (column + 1, row) != middle if is_open else (column + 1, row) not in inside
            else:
                blank = is_open or (column + row) % 2 == 1
            self._cells[column, row] = " " if blank else terrain.glyph, style
        if not self._board.cells and terrain.glyph.strip():
            self._outlined |= dict.fromkeys(inside, spot.id)

    def _outline(self) -> None:
        """Rule a line wherever one listed place meets another, or open space."""
        owner = self._outlined.get
        for column, row in product(range(self._columns), range(self._rows)):
            here, east, south, corner = (owner((column + x, row + y)) for y in (0, 1) for x in (0, 1))
            upright, level = here != east or south != corner, here != south or east != corner
            if upright or level:
                paper = self._cells.get((column, row), ("", ""))[1]
                self._cells[column, row] = "+" if upright and level else "|" if upright else "-", paper

    def _rule(self, line: Line) -> None:
        glyph = self._board.chart.terrains[line.terrain].glyph
        for start, end in pairwise(line.points) if glyph.strip() else ():
            steps = int(min(math.dist(start, end) * self._wide, 4 * LARGEST)) + 1
            for step in range(steps + 1):
                x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
                cell = self._at((x, y))
                self._cells[cell] = glyph, self._cells.get(cell, ("", ""))[1]

    def _at(self, point: Point) -> tuple[int, int]:
        # Outlines take a place's last row and column, which moves its middle up and to the left.
        shift = 0 if self._board.cells else 0.5
        column = (point[0] - self._west) * self._wide - shift + 1e-6
        row = (point[1] - self._north) * self._tall - shift - 1e-3
        return int(min(max(column, 0), self._columns - 1)), int(min(max(row, 0), self._rows - 1))

    def _inside(self, spot: Spot) -> Iterator[tuple[int, int]]:
        """The characters whose middles are in a place."""
        shape = _squared(spot, self._board)
        rows = [self._at(corner)[1] for corner in shape]
        for row in range(min(rows), min(max(rows) + 2, self._rows)):
            y = self._north + (row + 0.5) / self._tall
            crossings = sorted(
                round(min((ax + (bx - ax) * (y - ay) / (by - ay) - self._west) * self._wide, self._columns))
                for (ax, ay), (bx, by) in pairwise([*shape, shape[0]])
                if (ay <= y) != (by <= y)
            )
            for enters, leaves in zip(crossings[::2], crossings[1::2], strict=True):
                yield from ((column, row) for column in range(enters, leaves))

    def _room(
        self, column: int, row: int, length: int, shifts: Sequence[int], or_else: int | None = None
    ) -> int | None:
        for there in (row + shift for shift in shifts):
            if 0 <= there < self._rows and self._taken.isdisjoint((column + k, there) for k in range(length)):
                return there
        return or_else


def _squared(spot: Spot, board: Map) -> Sequence[Point]:
    """Characters draw a slight slant as a ragged edge, so hexes and nearly square places become upright boxes."""
    if spot.cell and board.layout == "hex":
        (x, y), (wide, tall) = spot.at, board.lattice.pitch
        west, east, north, south = x - wide / 2, x + wide / 2, y - tall / 2, y + tall / 2
    elif len(spot.shape) == 4:
        xs, ys = sorted(x for x, _ in spot.shape), sorted(y for _, y in spot.shape)
        west, east, north, south = (xs[0] + xs[1]) / 2, (xs[2] + xs[3]) / 2, (ys[0] + ys[1]) / 2, (ys[2] + ys[3]) / 2
        if (east - west) * (south - north) < 0.6 * (xs[3] - xs[0]) * (ys[3] - ys[0]):
            return spot.shape
    else:
        return spot.shape
    return grids.box(west, north, east, south)
