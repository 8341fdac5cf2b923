"""A grid as a scenario writes it: rows of text, or a size and one terrain."""

from collections.abc import Iterator
from itertools import product
from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from hotwash.domain import limits
from hotwash.domain.added_fields import added
from hotwash.domain.errors import BadKey
from hotwash.domain.maps.grids import Cell, Layout, check_count, check_size
from hotwash.domain.maps.lattice import Lattice
from hotwash.domain.maps.names import PlaceName, PlaceNames
from hotwash.domain.maps.numbering import Numbering, References
from hotwash.domain.model import Model, Word, is_word

OPEN = "open"
"""The terrain of a place that is given none."""


class Grid(Model):
    """Many places at once: rows of text with a character for each cell and a space for none, or a size."""

    layout: Layout
    rows: tuple[str, ...] = ()
    legend: dict[str, Word] = Field(default={}, description="The terrain that each character stands for.")
    names: dict[PlaceName, str] = Field(default={}, description="Cells that have a name, which the map prints.")
    ruled: bool = Field(default=True, description="Whether the map draws each cell's outline.")
    top: Literal["pointed", "flat"] = added("pointed", "Pointed hexes lie in rows, and flat-topped ones in columns.")
    shifted: Literal["even", "odd"] = added(
        "even", "The rows that are half a cell to the right, or columns half a cell lower. The top left one is odd."
    )
    numbering: Numbering | None = added(None, "What is printed in each cell, if not its id.")
    size: tuple[PositiveInt, PositiveInt] | None = added(None, "Columns and rows, instead of `rows`.")
    terrain: Word | None = added(None, "With `size`, the terrain of every cell that is not an exception.")
    exceptions: dict[Word, tuple[PlaceName, ...]] = added({}, "The cells of each other terrain.")
    omit: tuple[PlaceName, ...] = added((), "Cells that are not on the map.")

    def cells(self) -> Iterator[tuple[Cell, str]]:
        """Each cell of `rows`, with its character."""
        for row, text in enumerate(self.rows):
            for column, character in enumerate(text):
                if character != " ":
                    yield (column, row), character

    def lattice(self) -> Lattice:
        return Lattice(self.layout, self.top == "flat", self.shifted == "odd")

    def references(self) -> References:
        size = self.size or (max(len(row.rstrip(" ")) for row in self.rows), len(self.rows))
        return References(self.numbering, *size)

    def survey(self) -> dict[str, tuple[Cell, str, str | None]]:
        """Each cell by id, row by row, with its terrain and its name if it has one."""
        references = self.references()
        if self.size:
            ground = {(x, y): self.terrain or OPEN for y, x in product(range(self.size[1]), range(self.size[0]))}
        else:
            ground = {cell: self.legend[character] for cell, character in self.cells()}
        cells = {references.id(cell): cell for cell in ground}
        index = PlaceNames(cells)
        for place, cell in cells.items() if self.numbering else ():
            index.add(place, references.printed(cell))
        names = {index.require("grid.names", word): name for word, name in self.names.items()}
        for place, name in names.items():
            index.add(place, name)
        changed: dict[str, str] = {}
        for terrain, words in self.exceptions.items():
            key = f"grid.exceptions.{terrain}"
            for word in words:
                if (other := changed.setdefault(index.require(key, word), terrain)) != terrain:
                    raise BadKey(key, f"{word} is already listed as {other}, and a cell has one terrain")
        omitted = {index.require("grid.omit", word) for word in self.omit}
        return {
            place: (cell, changed.get(place, ground[cell]), names.get(place))
            for place, cell in cells.items()
            if place not in omitted
        }

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.rows) == bool(self.size):
            raise BadKey("rows", "give either the rows, or a size such as [20, 15]")
        if self.terrain and not self.size:
            raise BadKey("terrain", "this goes with size: it is the terrain of every cell that is not an exception")
        if self.layout == "square" and self.lattice() != Lattice():
            raise BadKey("layout", "top and shifted are for hexes and offset squares")
        check_size("rows", self.rows)
        references = self.references()
        if self.size:
            check_count("size", references.columns * references.rows)
        elif references.columns > limits.PLACES:
            raise BadKey("rows", f"a row may be {limits.PLACES:,} cells long, and one is {references.columns:,}")
        corners = product((0, references.columns - 1), (0, references.rows - 1))
        if (numbering := self.numbering) and numbering.style == "letters":
            first = numbering.first_column if numbering.order == "column-row" else numbering.first_row
            if first == 0 or not all(is_word(references.id(corner)) for corner in corners):
                raise BadKey("numbering", "letters count from 1, which is A, and an id has at most 64 characters")
        elif numbering and numbering.doubled:
            raise BadKey("numbering.doubled", 'this goes with style = "letters"')
        for cell, character in self.cells():
            if character not in self.legend:
                raise BadKey("rows", f"{character!r} at {references.printed(cell)} is not in the legend")
        return self
