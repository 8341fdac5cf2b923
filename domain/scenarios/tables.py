"""Result tables as a scenario's TOML writes them."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Self, TypeAlias

from pydantic import Field, model_validator

from hotwash.domain.errors import BadKey, listing, must_exist
from hotwash.domain.events import Bands
from hotwash.domain.model import Model

Rows: TypeAlias = Mapping[str, object] | Mapping[int, object] | Sequence[tuple[int, object]]
"""A result for each total, `{ 1 = "miss", 2 = "hit" }`; or for each highest total, `[[4, "miss"], [6, "hit"]]`."""


def banded(rows: Rows) -> Bands:
    """A table as `Table.roll` takes it. Where it has a result for each total, each run of like results is joined."""
    if not isinstance(rows, Mapping):
        return tuple((highest, str(result)) for highest, result in rows)
    each = sorted((int(total), str(result)) for total, result in rows.items())
    return tuple(list(run)[-1] for _, run in groupby(each, key=lambda row: row[1]))


def check_rows(key: str, rows: Rows, totals: range) -> None:
    """Refuse the table at this scenario key unless it gives one result for each of these totals."""
    if isinstance(rows, Mapping):
        wanted = [str(total) for total in totals]
        given = [str(row) for row in rows]
        if strays := [row for row in given if row not in wanted]:
            raise BadKey(key, f"the dice cannot roll {listing(strays)}; the rows are {totals[0]} to {totals[-1]}")
        if missing := [row for row in wanted if row not in given]:
            raise BadKey(key, f"there is no row for a roll of {listing(missing)}")
    elif any(lower >= higher for (lower, _), (higher, _) in pairwise(rows)):
        raise BadKey(key, "the rows must be in rising order, each with the highest roll that it takes")
    elif not rows or rows[-1][0] < totals[-1]:
        raise BadKey(key, f"a row is missing: nothing says what a roll of {totals[-1]} does")


class Column(Model):
    least: float = Field(description="The lowest odds, strength or differential that uses this column.")
    results: str = Field(description="The results for rolls of 1 and up, with spaces between.")


class ColumnTable(Model):
    """A table that is read by column and one die, as a combat results table is."""

    columns: tuple[Column, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        for index, (before, column) in enumerate(pairwise(self.columns), 1):
            if column.least <= before.least:
                raise BadKey(f"columns.{index}.least", "each column must start higher than the one before")
        return self

    def check(self, key: str, results: Collection[str], sides: int = 6) -> None:
        """Refuse the table unless each column has one of these results for each face. `key` leads to its columns."""
        for index, column in enumerate(self.columns):
            if (count := len(column.results.split())) != sides:
                raise BadKey(f"{key}.{index}.results", f"a column needs {sides} results, and this has {count}")
            must_exist(f"{key}.{index}.results", "result", column.results.split(), results)

    def column(self, value: float, shift: int = 0) -> Column:
        """The column for a value, moved right by the shift. Values and shifts stop at the table's edges."""
        index = max(sum(column.least <= value for column in self.columns) - 1, 0)
        return self.columns[min(max(index + shift, 0), len(self.columns) - 1)]

    def bands(self, value: float, shift: int = 0) -> Bands:
        return banded({str(face): row for face, row in enumerate(self.column(value, shift).results.split(), 1)})
