"""A map as a scenario writes it and a game stores it: places with a shape, terrain and neighbours."""

from itertools import pairwise
from typing import Literal, Self, TypeAlias

from pydantic import Field, PositiveFloat, model_validator

from hotwash.domain import limits
from hotwash.domain.added_fields import added, uses_added
from hotwash.domain.errors import BadKey, listing
from hotwash.domain.maps.grid_schema import OPEN
from hotwash.domain.maps.grid_schema import Grid as Grid
from hotwash.domain.maps.grids import Cell, Point, check_count
from hotwash.domain.maps.names import PlaceName, PlaceNames
from hotwash.domain.model import Colour, Model, Word

LineStyle: TypeAlias = Literal["solid", "dashed", "double"]

SMALLEST_COUNTER = 4
"""In a picture's pixels."""


class Terrain(Model):
    """How a kind of ground, or of line, is drawn. What it does in play is the rule set's business."""

    name: str
    colour: Colour
    pattern: Literal["plain", "hatch", "dots", "trees", "waves", "bricks"] = "plain"
    glyph: str = Field(default=" ", min_length=1, max_length=1, description="Its character in a terminal.")


class Place(Model):
    id: Word
    terrain: Word = OPEN
    shape: tuple[Point, ...] = Field(min_length=3, description="Its corners: east, then south.")
    neighbours: tuple[PlaceName, ...] = Field(default=(), description="Naming a link at either end is enough.")
    name: str | None = Field(default=None, description="Its name in the story, if not its id.")
    label: str | None = Field(default=None, description="What is printed on it on the map.")
    at: Point | None = Field(default=None, description="Where counters stand, if not in the middle.")


class Line(Model):
    """A river, road, wall or movement line, drawn over the places."""

    terrain: Word
    points: tuple[Point, ...] = Field(min_length=2)
    width: float = Field(default=0.1, gt=0)
    style: LineStyle = "solid"


class Road(Model):
    """A road, railway or track, from the middle of one place to the middle of the next."""

    terrain: Word
    through: tuple[PlaceName, ...] = Field(min_length=2)
    width: float | None = Field(default=None, gt=0, description="If not a seventh of a counter.")
    style: LineStyle = "solid"


class Hexsides(Model):
    """A river, wall or ridge, along the borders between pairs of places."""

    terrain: Word
    between: tuple[tuple[PlaceName, PlaceName], ...] = Field(min_length=1)
    width: float | None = Field(default=None, gt=0, description="If not a seventh of a counter.")
    style: LineStyle = "solid"


class Label(Model):
    text: str
    at: Point
    size: float = Field(default=0.4, gt=0)
    angle: float = 0


class MapPicture(Model):
    """A photo or scan of the map, and where the places lie on it. Pixels count from its top left, once upright."""

    file: str = Field(min_length=1)
    offset: Point | None = Field(
        default=None, description="The pixel in the middle of the top left cell. With no grid, that of the point 0, 0."
    )
    cell: PositiveFloat | tuple[PositiveFloat, PositiveFloat] | None = Field(
        default=None,
        description="A cell's pixels from side to side, or the pixels from column to column and from row to row. "
        "With no grid, the pixels in one of the map's units, which is 1 unless given.",
    )
    painted: bool = Field(default=False, description="Whether terrain, roads and hexsides are drawn over it.")

    def fit(self, grid: Grid | None) -> tuple[Point, Point]:
        """Its top left corner in the map's units, and the width and height of a pixel."""
        pitch, middle = (grid.lattice().pitch, grid.lattice().centre((0, 0))) if grid else ((1, 1), (0, 0))
        if isinstance(self.cell, tuple):
            wide, high = pitch[0] / self.cell[0], pitch[1] / self.cell[1]
        else:
            wide = high = 1 / (self.cell or 1)
        x, y = self.offset or (middle[0] / wide, middle[1] / high)
        return (middle[0] - x * wide, middle[1] - y * high), (wide, high)


class Board(Model):
    """One picture in a window. With no file it is blank."""

    file: str | None = None
    at: Point = Field(description="Its top left corner, in the map's units.")
    size: Point
    reversed: bool = Field(default=False, description="Whether it is turned half round.")


class Window(Model):
    """One of several maps and holding boxes that lie side by side, each made of boards."""

    name: str
    at: Point = Field(description="Its top left corner, in the map's units.")
    size: Point
    boards: tuple[Board, ...] = ()


class Chart(Model):
    terrains: dict[Word, Terrain] = {OPEN: Terrain(name="Open ground", colour="#e6e2c3", glyph=".")}
    grid: Grid | None = None
    places: tuple[Place, ...] = ()
    lines: tuple[Line, ...] = ()
    labels: tuple[Label, ...] = ()
    counter: float = Field(default=0.7, gt=0, description="The width of a counter, in the map's units.")
    credit: str = ""
    roads: tuple[Road, ...] = added((), "Lines that join places.")
    hexsides: tuple[Hexsides, ...] = added((), "Lines that divide places.")
    picture: MapPicture | None = added(None, "A photo or scan to draw the places over.")
    windows: tuple[Window, ...] = added((), "Pictures that show the places themselves, so that none is drawn.")

    def format_version(self) -> int:
        """The first version of the log format that has this chart's shape."""
        if uses_added(self) or (self.grid and uses_added(self.grid)):
            return 2
        # Format 1 names places by id alone, and counts blank cells towards the limit.
        ids = {place.id for place in self.places} | set(self.grid.survey() if self.grid else ())
        named = {other for place in self.places for other in place.neighbours} | set(
            self.grid.names if self.grid else ()
        )
        size = len(self.places) + sum(map(len, self.grid.rows if self.grid else ()))
        return 1 if named <= ids and size <= limits.PLACES else 2

    def picture_files(self) -> list[str]:
        """The names of the pictures that show the map itself."""
        boards = [board.file for window in self.windows for board in window.boards if board.file]
        return list(dict.fromkeys([self.picture.file, *boards] if self.picture else boards))

    def place_names(self) -> PlaceNames:
        cells = self.grid.survey() if self.grid else {}
        names = PlaceNames([*cells, *(place.id for place in self.places)])
        if self.grid:
            references = self.grid.references()
            for place, (cell, _, name) in cells.items():
                names.add(place, name, references.printed(cell) if self.grid.numbering else None)
        for listed in self.places:
            names.add(listed.id, listed.name, listed.label)
        return names

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        cells = {place: cell for place, (cell, _, _) in self.grid.survey().items()} if self.grid else {}
        check_count("places", len(cells) + len(self.places))
        ids = set(cells)
        for place in self.places:
            if place.id in ids:
                raise BadKey(f"places.{place.id}", "two places have this id")
            ids.add(place.id)
        if not ids:
            raise BadKey("places", "a map needs a grid or at least one place")
        self._check_terrains()
        if self.picture:
            self._check_picture(self.picture)
        if self.roads or self.hexsides or any(place.neighbours for place in self.places):
            self._check_links(cells)
        return self

    def _check_terrains(self) -> None:
        if grid := self.grid:
            for character, terrain in grid.legend.items():
                self._known_terrain(f"grid.legend.{character}", terrain)
            for terrain in grid.exceptions:
                self._known_terrain("grid.exceptions", terrain)
            if grid.size:
                self._known_terrain("grid.terrain", grid.terrain or OPEN)
        for place in self.places:
            self._known_terrain(f"places.{place.id}.terrain", place.terrain)
        for key, lines in (("lines", self.lines), ("roads", self.roads), ("hexsides", self.hexsides)):
            for line in lines:
                self._known_terrain(f"{key}.terrain", line.terrain)

    def _check_picture(self, picture: MapPicture) -> None:
        if self.grid and picture.cell is None:
            raise BadKey("picture.cell", "this key is needed: how many of the picture's pixels wide is a cell?")
        pixels = picture.cell if isinstance(picture.cell, tuple) else (picture.cell or 1,)
        if max(map(abs, (*pixels, *(picture.offset or ())))) > limits.PICTURE_SIDE:
            raise BadKey("picture", f"offset and cell are in pixels, and a picture has at most {limits.PICTURE_SIDE:,}")
        if (width := self.counter * min(pixels)) < SMALLEST_COUNTER:
            key, remedy = ("picture.cell", "measure a cell") if self.grid else ("counter", "give its width")
            raise BadKey(key, f"a counter would be {width:.2g} of the picture's pixels wide; {remedy} in pixels")

    def _check_links(self, cells: dict[str, Cell]) -> None:
        names = self.place_names()
        linked = {
            frozenset((place.id, names.require(f"places.{place.id}.neighbours", other)))
            for place in self.places
            for other in place.neighbours
        }
        steps = [(f"roads.{k}.through", pair) for k, road in enumerate(self.roads) for pair in pairwise(road.through)]
        steps += [(f"hexsides.{k}.between", pair) for k, sides in enumerate(self.hexsides) for pair in sides.between]
        for key, pair in steps:
            a, b = (names.require(key, word) for word in pair)
            touch = self.grid and a in cells and cells.get(b) in self.grid.lattice().around(cells[a])
            if not touch and frozenset((a, b)) not in linked:
                raise BadKey(key, f"{pair[0]} and {pair[1]} are not next to each other")

    def _known_terrain(self, key: str, terrain: str) -> None:
        if terrain not in self.terrains:
            raise BadKey(key, f"there is no terrain {terrain}; the map has {listing(self.terrains)}")
