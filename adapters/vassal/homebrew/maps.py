"""One window of a module as a scenario's `map`: its picture, its grid, and its other places as areas."""

import math
from collections import defaultdict
from typing import Any

from hotwash.adapters.vassal.homebrew.grid import fitted_grid
from hotwash.adapters.vassal.ids import Ids, slug
from hotwash.adapters.vassal.places import main_window, shape_of
from hotwash.adapters.vassal.reading.grids import CellGrid, Numbering
from hotwash.adapters.vassal.reading.layout import Cell, Layout
from hotwash.adapters.vassal.reading.logs import Log
from hotwash.adapters.vassal.reading.module import Module
from hotwash.adapters.vassal.reading.pieces import Piece
from hotwash.adapters.vassal.reading.windows import Board
from hotwash.domain.errors import must_exist
from hotwash.domain.maps.grid_schema import OPEN
from hotwash.domain.maps.grids import Point
from hotwash.domain.maps.schema import Chart
from hotwash.domain.scenarios.files import merged


class ModuleMap:
    def __init__(self, module: Module, setup: Log, window: str | None, file: str) -> None:
        self._layout, self._file = Layout(_all_numbered(module), setup.boards), file
        windows = {each.name: each for each in self._layout.windows}
        must_exist("window", "window", [window], windows)
        self._window = windows[window] if window else main_window(self._layout)
        cells = self._layout.cells(self._window.id)
        self._grid = grid = fitted_grid(cells)
        self._ids = {named: grid.references.id(cell) for cell, named in grid.cells.items()} if grid else {}
        ids, taken = Ids([*self._ids.values(), *(grid.data()["omit"] if grid else ())]), list(self._ids)
        self._areas: dict[str, Cell] = {}
        for cell in [cell for cell in cells if cell not in self._ids]:
            # Two boards each have a name for the half hexes along their seam.
            twins = (other for other in taken if other.board != cell.board and math.dist(other.snap, cell.snap) < 8)
            if twin := next(twins, None):
                self._ids[cell] = self._ids[twin]
            else:
                self._ids[cell] = place = ids.fresh(slug(cell.name, "at"))
                self._areas[place] = cell
        self._named: dict[str, list[Cell]] = defaultdict(list)
        for cell in cells:
            self._named[cell.name].append(cell)
        self.scale = self._point((1, 0))[0] - self._point((0, 0))[0]
        """The map's units in a pixel."""

    def place_of(self, piece: Piece) -> str | None:
        if piece.window != self._window.id or piece.deck:
            return None
        return self._nearest(self._layout.locate(piece.window, piece.x, piece.y) or "", (piece.x, piece.y))

    def data(self, counter: float) -> dict[str, Any]:
        """With its areas by id, as a file changes them. `counter` is in pixels."""
        places = {place: self._area(cell) for place, cell in self._areas.items()}
        data = {"terrains": {OPEN: Chart.model_fields["terrains"].default[OPEN].model_dump()}, "places": places}
        grid = {"grid": self._grid.data()} if self._grid else {}
        return data | grid | self._pictures() | {"counter": round(counter * self.scale, 4)}

    def changed(self, data: dict[str, Any], written: dict[str, Any]) -> dict[str, Any]:
        """The map with a file's changes. What the file omits from the grid goes as well as what the module lacks."""
        whole = merged(data, written)
        if self._grid and isinstance(grid := written.get("grid"), dict):
            if isinstance(omit := grid.get("omit"), list):
                whole["grid"]["omit"] = [*map(self._id, omit), *data["grid"]["omit"]]
            if isinstance(names := grid.get("names"), dict):
                whole["grid"]["names"] = data["grid"]["names"] | {self._id(key): name for key, name in names.items()}
        if isinstance(written.get("places", {}), dict):
            places = dict(data["places"])
            for key, place in written.get("places", {}).items():
                changes = place if isinstance(place, dict) else {"terrain": place}
                if "shape" not in changes:
                    must_exist(f"map.places.{key}", "area", [slug(key, "at")], places)
                places[slug(key, "at")] = places.get(slug(key, "at"), {}) | changes
            whole["places"] = [{"id": key} | place for key, place in places.items()]
        return whole

    def _id(self, word: object) -> object:
        """A grid finds a cell by its number, but not by a name that stands in for one."""
        if self._grid and not self._grid.numbered and isinstance(word, str):
            cells = self._named.get(word) or self._named.get(word.upper(), [])
            return self._ids[cells[0]] if len(cells) == 1 else word
        return word

    def _nearest(self, name: str, pixel: Point) -> str | None:
        cell = min(self._named.get(name, ()), key=lambda cell: math.dist(cell.snap, pixel), default=None)
        return self._ids[cell] if cell else None

    def _point(self, pixel: Point) -> Point:
        return self._grid.point(pixel) if self._grid else pixel

    def _area(self, cell: Cell) -> dict[str, Any]:
        return {
            "name": cell.name,
            "shape": [[round(measure, 3) for measure in self._point(corner)] for corner in shape_of(cell)],
            "at": self._point(cell.snap),
            "neighbours": [self._nearest(name, cell.snap) for name in cell.neighbours],
        }

    def _pictures(self) -> dict[str, Any]:
        """One upright board is the map's picture. Anything else is a window, on which no names are printed."""
        window, grid = self._window, self._grid
        if len(window.boards) == 1 and not window.boards[0].reversed and (grid is None or grid.numbered):
            board = window.boards[0]
            (x, y), pitch = (grid.origin, grid.pitch) if grid else ((0.0, 0.0), (1.0, 1.0))
            zoom = board.board.magnification
            fit = {
                "offset": [(x - board.corner[0]) / zoom, (y - board.corner[1]) / zoom],
                "cell": [pitch[0] / zoom, pitch[1] / zoom],
            }
            return {"picture": {"file": f"{self._file}/{board.image}"} | fit} if board.image else {}
        boards = [
            {"file": board.image and f"{self._file}/{board.image}", "reversed": board.reversed}
            | self._box(board.corner, board.size)
            for board in window.boards
        ]
        return {"windows": [{"name": window.name, "boards": boards} | self._box((0, 0), window.size)]}

    def _box(self, corner: Point, size: Point) -> dict[str, Any]:
        (left, top), (right, bottom) = self._point(corner), self._point((corner[0] + size[0], corner[1] + size[1]))
        return {"at": [left, top], "size": [right - left, bottom - top]}


def _all_numbered(module: Module) -> Module:
    """A grid that only snaps pieces into place is given VASSAL's usual numbers, so that its cells can be named."""

    def numbered(board: Board) -> Board:
        if isinstance(board.grid, CellGrid) and board.grid.numbering is None:
            return board.model_copy(update={"grid": board.grid.model_copy(update={"numbering": Numbering()})})
        return board

    windows = (each.model_copy(update={"boards": tuple(map(numbered, each.boards))}) for each in module.windows)
    return module.model_copy(update={"windows": tuple(windows)})
