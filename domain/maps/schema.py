"""A map as a scenario writes it and a game stores it: places with a shape, terrain and neighbours."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field, model_validator

from hotwash.domain import limits
from hotwash.domain.errors import BadKey, listing
from hotwash.domain.maps.grids import Cell, Layout, Point, cell_id
from hotwash.domain.model import Colour, Model, Word


class Terrain(Model):
    """How a kind of ground, or of line, is drawn. What it does in play is the rule set's business."""

    name: str
    colour: Colour
    pattern: Literal["plain", "hatch", "dots", "trees", "waves", "bricks"] = "plain"
    glyph: str = Field(default=" ", min_length=1, max_length=1, description="Its character in a terminal.")


class Place(Model):
    id: Word
    terrain: Word
    shape: tuple[Point, ...] = Field(min_length=3, description="Its corners: east, then south.")
    neighbours: tuple[Word, ...] = Field(default=(), description="Naming a link at either end is enough.")
    name: str | None = Field(default=None, description="Its name in the story, if not its id.")
    label: str | None = Field(default=None, description="What is printed on it on the map.")
    at: Point | None = Field(default=None, description="Where counters stand, if not in the middle.")


class Grid(Model):
    """Many places at once, drawn as rows of text: a character for each cell, and a space for none."""

    layout: Layout
    rows: tuple[str, ...] = Field(min_length=1)
    legend: dict[str, Word] = Field(description="The terrain that each character stands for.")
    names: dict[Word, str] = Field(default={}, description="Cells that have a name, which the map prints.")
    ruled: bool = Field(default=True, description="Whether the map draws each cell's outline.")

    def cells(self) -> Iterator[tuple[Cell, str]]:
        for row, text in enumerate(self.rows):
            for column, character in enumerate(text):
                if character != " ":
                    yield (column, row), character


class Line(Model):
    """A river, road, wall or movement line, drawn over the places."""

    terrain: Word
    points: tuple[Point, ...] = Field(min_length=2)
    width: float = Field(default=0.1, gt=0)
    style: Literal["solid", "dashed", "double"] = "solid"


class Label(Model):
    text: str
    at: Point
    size: float = Field(default=0.4, gt=0)
    angle: float = 0


class Chart(Model):
    terrains: dict[Word, Terrain]
    grid: Grid | None = None
    places: tuple[Place, ...] = ()
    lines: tuple[Line, ...] = ()
    labels: tuple[Label, ...] = ()
    counter: float = Field(default=0.7, gt=0, description="The width of a counter, in the map's units.")
    credit: str = ""

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        size = len(self.places) + (sum(map(len, self.grid.rows)) if self.grid else 0)
        if size > limits.PLACES:
            raise BadKey("places", f"a map may have {limits.PLACES:,} places, and this has {size:,}")
        ids = self._grid_ids()
        for place in self.places:
            if place.id in ids:
                raise BadKey(f"places.{place.id}", "two places have this id")
            ids.add(place.id)
            self._known_terrain(f"places.{place.id}.terrain", place.terrain)
        if not ids:
            raise BadKey("places", "a map needs a grid or at least one place")
        for place in self.places:
            if strays := [other for other in place.neighbours if other not in ids]:
                raise BadKey(f"places.{place.id}.neighbours", f"there is no place {listing(strays)}")
        for line in self.lines:
            self._known_terrain("lines.terrain", line.terrain)
        return self

    def _grid_ids(self) -> set[str]:
        if self.grid is None:
            return set()
        for character, terrain in self.grid.legend.items():
            self._known_terrain(f"grid.legend.{character}", terrain)
        ids = set()
        for cell, character in self.grid.cells():
            if character not in self.grid.legend:
                raise BadKey("grid.rows", f"{character!r} at {cell_id(cell)} is not in the legend")
            ids.add(cell_id(cell))
        if strays := [name for name in self.grid.names if name not in ids]:
            raise BadKey("grid.names", f"there is no cell {listing(strays)}")
        return ids

    def _known_terrain(self, key: str, terrain: str) -> None:
        if terrain not in self.terrains:
            raise BadKey(key, f"there is no terrain {terrain}; the map has {listing(self.terrains)}")
