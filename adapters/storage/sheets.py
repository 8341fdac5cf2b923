"""CSV in which users' text stays text: no spreadsheet will take a cell for a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

from hotwash.projections.escaping import escape_controls

_FORMULA_STARTS = ("=", "+", "-", "@")


def sheet(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(cell, columns))
    writer.writerows(map(cell, row) for row in rows)
    return text.getvalue()


def cell(value: object) -> object:
    if isinstance(value, list | tuple):
        value = " ".join(map(str, value))
    if not isinstance(value, str):
        return value
    formula = value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))
    return "'" * formula + escape_controls(value)
