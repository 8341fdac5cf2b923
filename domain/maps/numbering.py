"""The numbers that a map prints in its cells, such as 0102 or AA7, and the ids that go with them."""

from dataclasses import dataclass
from string import ascii_uppercase, digits
from typing import Literal

from pydantic import Field

from hotwash.domain import limits
from hotwash.domain.maps.grids import Cell, cell_id
from hotwash.domain.model import Model


class Numbering(Model):
    style: Literal["numbers", "letters"] = Field(default="numbers", description="0102, or A2.")
    order: Literal["column-row", "row-column"] = Field(default="column-row", description="Which is written first.")
    first_column: int = Field(default=1, ge=0, le=limits.PLACES, description="Its number. In letters, 1 is A.")
    first_row: int = Field(default=1, ge=0, le=limits.PLACES)
    start: Literal["top-left", "top-right", "bottom-left", "bottom-right"] = Field(
        default="top-left", description="The corner where the first column and the first row meet."
    )
    doubled: bool = Field(default=False, description="Whether letters run Z, AA, BB and not Z, AA, AB.")


@dataclass(frozen=True, slots=True)
class References:
    """What the columns, rows and cells of one grid are called. With no numbering, that is a1, b1 and so on."""

    numbering: Numbering | None
    columns: int
    rows: int

    def id(self, cell: Cell) -> str:
        """A lettered cell's id is what is printed in it. An id cannot be a number, so others count from a1."""
        return self.printed(cell).lower() if self.numbering and self.numbering.style == "letters" else cell_id(cell)

    def printed(self, cell: Cell) -> str:
        column, row = self.column(cell[0]), self.row(cell[1])
        return row + column if self.numbering and self.numbering.order == "row-column" else column + row

    def column(self, index: int) -> str:
        if (numbering := self.numbering) is None:
            return cell_id((index, 0)).rstrip(digits)
        counted = self.columns - 1 - index if "right" in numbering.start else index
        return _mark(numbering, numbering.first_column, counted, self.columns, numbering.order == "column-row")

    def row(self, index: int) -> str:
        if (numbering := self.numbering) is None:
            return str(index + 1)
        counted = self.rows - 1 - index if "bottom" in numbering.start else index
        return _mark(numbering, numbering.first_row, counted, self.rows, numbering.order == "row-column")


def _mark(numbering: Numbering, first: int, index: int, count: int, leads: bool) -> str:
    number = first + index
    if numbering.style == "numbers":
        return str(number).zfill(max(len(str(first + count - 1)), 2))
    if not leads:
        return str(number)
    if numbering.doubled:
        repeats, letter = divmod(number - 1, len(ascii_uppercase))
        return ascii_uppercase[letter] * (repeats + 1)
    return cell_id((number - 1, 0)).rstrip(digits).upper()
