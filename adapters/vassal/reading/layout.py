"""The boards that a game chose, laid out in their windows, and the names of the places on them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from hotwash.adapters.vassal.reading.commands import BoardChoice
from hotwash.adapters.vassal.reading.grids import CellGrid, Numbering, RegionGrid, Zone, ZonedGrid, rounded
from hotwash.adapters.vassal.reading.module import Module
from hotwash.adapters.vassal.reading.windows import Board, Window
from hotwash.domain.errors import Refused, quoted
from hotwash.domain.maps.grids import Point

MOST_CELLS = 100_000
MOST_BOARDS = 400
"""In one window."""

_MOST_COMPARISONS = 50_000_000
"""Finding a cell's name tries every zone and region of its board."""


@dataclass(frozen=True)
class PlacedBoard:
    name: str
    image: str | None
    corner: tuple[int, int]
    size: tuple[int, int]
    """In map pixels, so after magnification."""
    reversed: bool
    board: Board

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.corner[0] < self.size[0] and 0 <= y - self.corner[1] < self.size[1]

    def to_board(self, x: float, y: float) -> Point:
        x, y = self._turned(x - self.corner[0], y - self.corner[1])
        return rounded(x / self.board.magnification), rounded(y / self.board.magnification)

    def to_map(self, point: Point) -> Point:
        x, y = self._turned(point[0] * self.board.magnification, point[1] * self.board.magnification)
        return x + self.corner[0], y + self.corner[1]

    def snap(self, point: Point) -> tuple[int, int]:
        """The nearest map pixel that is on the board. The centre of a half hex is just off it."""
        (x, y), (left, top) = self.to_map(point), self.corner
        return min(max(left, int(x)), left + self.size[0] - 1), min(max(top, int(y)), top + self.size[1] - 1)

    def _turned(self, x: float, y: float) -> Point:
        return (self.size[0] - x, self.size[1] - y) if self.reversed else (x, y)


@dataclass(frozen=True)
class PlacedWindow:
    id: str
    name: str
    size: tuple[int, int]
    boards: tuple[PlacedBoard, ...]
    window: Window


@dataclass(frozen=True)
class Cell:
    """A named place, in map pixels. Two boards or zones may each have a cell of the same name."""

    name: str
    kind: Literal["hex", "square", "zone", "region"]
    board: str
    polygon: tuple[Point, ...]
    """Empty for a region, which is only a point."""
    snap: tuple[int, int]
    neighbours: tuple[str, ...] = ()


@dataclass(frozen=True)
class PlainGrid:
    """A window's one grid, in map pixels. The fields are those of `CellGrid`, but `origin` is never swapped."""

    kind: Literal["hex", "square"]
    origin: Point
    """The centre of a cell in an even column."""
    dx: float
    dy: float
    sideways: bool
    numbering: Numbering | None


class Layout:
    def __init__(self, module: Module, boards: Mapping[str, Sequence[BoardChoice]] | None = None) -> None:
        """A window for which no boards were chosen has its default ones."""
        chosen = boards or {}
        self.windows = tuple(
            _placed(window, chosen.get(window.id) or window.default_boards) for window in module.windows
        )
        self._windows = {window.id: window for window in self.windows}

    def board_at(self, window: str | None, x: float, y: float) -> PlacedBoard | None:
        return next((board for board in self._boards(window) if board.holds(x, y)), None)

    def locate(self, window: str | None, x: float, y: float) -> str | None:
        """VASSAL's own name for a point, or None if it is off the boards or has none."""
        placed = self.board_at(window, x, y)
        grid = placed.board.grid if placed else None
        return (grid.name_at(placed.to_board(x, y)) or None) if placed and grid else None

    def grid(self, window: str) -> PlainGrid | None:
        """The grid of a window that is one board with hexes or squares all over it."""
        boards = self._boards(window)
        if len(boards) != 1 or not isinstance(grid := boards[0].board.grid, CellGrid):
            return None
        scale = boards[0].board.magnification
        # Turned upside down, the odd columns are the higher ones.
        origin = boards[0].to_map(grid.centre(1 if boards[0].reversed else 0, 0))
        return PlainGrid(grid.kind, origin, grid.dx * scale, grid.dy * scale, grid.sideways, grid.numbering)

    def cells(self, window: str) -> tuple[Cell, ...]:
        """Every named zone and region, and every named cell whose centre is on its board."""
        boards = self._boards(window)
        _check_size(window, boards)
        found = [pair for placed in boards for pair in _cells(placed)]
        at_snap = {(cell.snap[0] // 4, cell.snap[1] // 4): cell for cell, around in found if around}
        return tuple(replace(cell, neighbours=_neighbours(cell, around, at_snap)) for cell, around in found)

    def _boards(self, window: str | None) -> tuple[PlacedBoard, ...]:
        return self._windows[window].boards if window in self._windows else ()


def _placed(window: Window, choices: Sequence[BoardChoice]) -> PlacedWindow:
    if len(choices) > MOST_BOARDS:
        raise Refused(f"The map {quoted(window.name)} has more than {MOST_BOARDS} boards. Choose fewer.")
    known = {board.name: board for board in reversed(window.boards)}
    chosen = [(choice, known[choice.name]) for choice in choices if choice.name in known]
    sizes = {
        (choice.column, choice.row): tuple(rounded(side * board.magnification) for side in board.size)
        for choice, board in chosen
    }
    boards = []
    for choice, board in chosen:
        left = sum(size[0] for (column, row), size in sizes.items() if row == choice.row and column < choice.column)
        top = sum(size[1] for (column, row), size in sizes.items() if column == choice.column and row < choice.row)
        width, height = sizes[choice.column, choice.row]
        corner = window.edges[0] + left, window.edges[1] + top
        boards.append(PlacedBoard(board.name, board.image, corner, (width, height), choice.reversed, board))
    width, height = (
        window.edges[axis] + max((board.corner[axis] + board.size[axis] for board in boards), default=0)
        for axis in (0, 1)
    )
    return PlacedWindow(window.id, window.name, (width, height), tuple(boards), window)


def _zoned(board: Board) -> ZonedGrid:
    """Any grid is the background of one with no zones."""
    return board.grid if isinstance(board.grid, ZonedGrid) else ZonedGrid(zones=(), background=board.grid)


def _span(board: Board, zone: Zone | None, grid: CellGrid) -> tuple[range, range]:
    left, top, right, bottom = zone.box if zone else (0, 0, *board.size)
    return grid.spanning((max(0, left), max(0, top), min(right, board.size[0]), min(bottom, board.size[1])))


def _check_size(window: str, boards: Sequence[PlacedBoard]) -> None:
    cells = comparisons = 0
    for placed in boards:
        zoned = _zoned(placed.board)
        for zone in (*zoned.zones, None):
            count = 1
            if isinstance(grid := zoned.grid_of(zone), CellGrid):
                columns, rows = _span(placed.board, zone, grid)
                count = len(columns) * len(rows)
            elif grid:
                count = len(grid.regions)
            cells += count
            comparisons += count * (len(zoned.zones) + (len(zone.outline) if zone else 0))
            if cells > MOST_CELLS:
                break
    if cells > MOST_CELLS or comparisons > _MOST_COMPARISONS:
        raise Refused(
            f"The map {quoted(window)} has too many places: the limit is {MOST_CELLS:,}. "
            "Use a version of the module with a coarser grid or fewer zones."
        )


def _cells(placed: PlacedBoard) -> Iterator[tuple[Cell, list[Point]]]:
    """Each cell of a board, with the centres of the cells round it."""
    zoned = _zoned(placed.board)
    width, height = placed.board.size
    for zone in (*zoned.zones, None):
        grid = zoned.grid_of(zone)
        if isinstance(grid, CellGrid):
            for column, row in product(*_span(placed.board, zone, grid)):
                x, y = centre = _whole(grid.centre(column, row))
                on_board = 0 <= x <= width and 0 <= y <= height
                if on_board and zoned.zone_at(centre) is zone and (name := zoned.name_in(zone, centre)):
                    polygon = tuple(map(placed.to_map, grid.outline(column, row)))
                    around = [placed.to_map(grid.centre(*other)) for other in grid.around(column, row)]
                    yield Cell(name, grid.kind, placed.name, polygon, placed.snap(centre)), around
        elif isinstance(grid, RegionGrid) and grid.regions:
            for region in grid.regions:
                if zoned.zone_at(region.at) is zone and (name := zoned.named(zone, region.name)):
                    yield Cell(name, "region", placed.name, (), placed.snap(region.at)), []
        elif zone and (name := zoned.named(zone, None)):
            polygon = tuple(map(placed.to_map, zone.outline))
            yield Cell(name, "zone", placed.name, polygon, placed.snap(zone.middle())), []


def _neighbours(cell: Cell, around: list[Point], at_snap: dict[tuple[int, int], Cell]) -> tuple[str, ...]:
    """Found by position, to within a few pixels, so that they reach across zones and boards."""
    names = []
    for x, y in around:
        near = product({int(x - 2) // 4, int(x + 2) // 4}, {int(y - 2) // 4, int(y + 2) // 4})
        names += [at_snap[key].name for key in near if key in at_snap][:1]
    return tuple(name for name in dict.fromkeys(names) if name != cell.name)


def _whole(point: Point) -> tuple[int, int]:
    return int(point[0]), int(point[1])
