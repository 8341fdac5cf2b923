"""Tables as a rulebook prints them, or as they are pasted from a spreadsheet."""

import csv
import math
import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hotwash.domain.kit import Bands, Value, banded

MOST_LINES = 300
MOST_COLUMNS = 60
LONGEST_LINE = 2_000
NOTHING = "no effect"
"""The result of a cell that is empty, or has only a dash or a dot."""

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_N = r"([+-]?[0-9]{1,6})"
_UP_TO = re.compile(rf"(?:<=|≤|up to) ?{_N}|{_N} ?(?:-|or (?:less|lower|fewer|under|below))")
_FROM = re.compile(rf"(?:>=|≥) ?{_N}|{_N} ?(?:\+|or (?:more|higher|over|above))")
_BETWEEN = re.compile(rf"{_N}(?: ?(?:-|to|\.\.) ?{_N})?")
_BEYOND = re.compile(rf"([<>]) ?{_N}")
_SIDE = r"([0-9]{1,4}(?:[.,][0-9]{1,4})?)"
_ODDS = re.compile(rf"[<>≤≥]?=? ?{_SIDE} ?(?::|-|/|to) ?{_SIDE}(?::00)? ?(?:[+-]|or \w+)?")
_SPACED_RANGE = re.compile(
    r"(?i)(?<=[0-9]) (?=or [a-z]|to [0-9+-]|- [0-9])|(?<=[0-9] or) |(?<=[0-9] to) |(?<=[0-9] -) (?=[0-9])"
)


class BadLine(ValueError):
    """What is wrong with a table, and on which of its lines, counting from 1."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class Span(NamedTuple):
    """The numbers that a row or a column takes. An open end is infinite."""

    low: float
    high: float


class Row(NamedTuple):
    line: int
    label: str
    span: Span
    cells: tuple[str, ...]


class PrintedTable(NamedTuple):
    rows: tuple[Row, ...]
    """In rising order."""
    headings: tuple[str, ...]
    starts: tuple[float, ...]
    """The least value that takes each column. Empty where the headings are words."""
    bands: tuple[Bands, ...]
    """Each column, as a roll takes it."""

    @property
    def results(self) -> list[str]:
        return list(dict.fromkeys(cell for row in self.rows for cell in row.cells))

    def column(self, value: Value) -> int:
        """The last column that a value reaches, so odds round down. Anything less, or unknown, takes the first."""
        if self.starts and isinstance(value, int | float):
            return max(sum(start <= value + 1e-9 for start in self.starts) - 1, 0)
        keys = [result_key(heading) for heading in self.headings]
        return keys.index(key) if (key := result_key(str(value))) in keys else 0


@lru_cache(maxsize=4096)
def result_key(text: str) -> str:
    """What a result or a heading is looked up by, whatever its case, accents and spacing."""
    letters = unicodedata.normalize("NFKD", text.translate(_DASHES).casefold())
    return re.sub(r"[\s_-]+", "-", "".join(letter for letter in letters if not unicodedata.combining(letter)).strip())


@lru_cache(maxsize=256)
def printed_table(text: str, columns: bool, odds: bool) -> PrintedTable:
    """With `columns`, the first line has their headings. With `odds`, a heading 1-2 is one to two."""
    lines = _cells(text, columns)
    if lines and (columns or (_span(lines[0][1][0]) is None and not re.match(r"\W*[0-9]", lines[0][1][0]))):
        (top, headings), *lines = lines
    else:
        top, headings = 1, []
    if not lines:
        raise BadLine(top, "a table needs rows, each with a roll and its result, such as: 7-9 pinned")
    width = max(len(cells) for _, cells in lines) - 1
    if not columns and (width > 1 or len(headings) > 2):
        raise BadLine(top, "this table has several columns, so `column` must say which is used")
    if columns and not width <= len(headings) <= width + 1:
        raise BadLine(top, f"there are {len(headings)} headings here, and {width} results in the longest row")
    if not 1 <= width <= MOST_COLUMNS:
        raise BadLine(top, f"each row needs a roll and then its results, in up to {MOST_COLUMNS} columns")
    rows = sorted((_row(line, cells, width) for line, cells in lines), key=lambda row: row.span)
    for before, row in pairwise(rows):
        if row.span.low <= before.span.high:
            raise BadLine(max(row.line, before.line), f"the rows {before.label} and {row.label} overlap")
    headings = headings[-width:] if columns else []
    bands = tuple(banded({str(_top(row.span)): row.cells[k] for row in rows}) for k in range(width))
    return PrintedTable(tuple(rows), tuple(headings), _starts(top, headings, odds), bands)


def _cells(text: str, columns: bool) -> list[tuple[int, list[str]]]:
    """Each line that says anything, with its number."""
    written = [(k, line) for k, line in enumerate(text.translate(_DASHES).split("\n"), 1) if re.search(r"\w", line)]
    if len(written) > MOST_LINES or any(len(line) > LONGEST_LINE for _, line in written):
        raise BadLine(1, f"a table has at most {MOST_LINES} lines, of {LONGEST_LINE:,} characters")
    for sign in "\t|;,":
        if 2 * sum(sign in line.strip() for _, line in written) > len(written):
            return _delimited(written, sign)
    return [(k, _spaced(line, columns)) for k, line in written]


def _delimited(written: list[tuple[int, str]], sign: str) -> list[tuple[int, list[str]]]:
    """A spreadsheet's empty cells count, and an editor may have trimmed those at the end of a line."""
    lines = []
    for k, line in written:
        cells = next(csv.reader([line.replace("\r", " ")], delimiter=sign, skipinitialspace=True))
        lines.append((k, [" ".join(cell.split()) for cell in cells]))
    width = max(index for _, cells in lines for index, cell in enumerate(cells, 1) if cell)
    margin = min(index for _, cells in lines for index, cell in enumerate(cells) if cell)
    (top, first), *rest = lines
    while len(first) > margin + 1 and not first[-1]:
        first.pop()
    return [(top, first[margin:]), *((k, (cells + [""] * width)[margin:width]) for k, cells in rest)]


def _spaced(line: str, columns: bool) -> list[str]:
    """Where cells are two spaces apart or more, one space is part of a cell."""
    wide = re.split(r"\s{2,}", line.strip())
    if len(wide) > 2 or (len(wide) == 2 and not columns):
        return wide
    words = _SPACED_RANGE.sub("\0", " ".join(line.split())).split(" ", -1 if columns else 1)
    return [word.replace("\0", " ") for word in words]


def _row(line: int, cells: list[str], width: int) -> Row:
    label, *results = cells
    if (span := _span(label)) is None:
        raise BadLine(line, f"'{label[:40]}' is not a roll. Write it like 7, 7-9, 6- or 10+")
    if len(results) != width:
        raise BadLine(line, f"the row {label} has {len(results)} results, and needs {width}. Write - for no effect")
    return Row(line, label, span, tuple(cell if re.search(r"[^-.·•\s]", cell) else NOTHING for cell in results))


def _span(label: str) -> Span | None:
    text = re.sub(r"(?<![0-9])00$", "100", label.lower()) if not label.startswith("00-") else label
    if found := _UP_TO.fullmatch(text):
        return Span(-math.inf, int(found[1] or found[2]))
    if found := _FROM.fullmatch(text):
        return Span(int(found[1] or found[2]), math.inf)
    if found := _BEYOND.fullmatch(text):
        return Span(-math.inf, int(found[2]) - 1) if found[1] == "<" else Span(int(found[2]) + 1, math.inf)
    if found := _BETWEEN.fullmatch(text):
        return Span(*sorted((int(found[1]), int(found[2] or found[1]))))
    if re.fullmatch(r"[0-9]{1,6}(, ?[0-9]{1,6})+", text):
        listed = [int(number) for number in text.split(",")]
        return Span(listed[0], listed[-1]) if all(b == a + 1 for a, b in pairwise(listed)) else None
    return None


def _top(span: Span) -> int:
    return int(span.high if math.isfinite(span.high) else span.low)


def _starts(line: int, headings: list[str], odds: bool) -> tuple[float, ...]:
    if not any(re.match(r"\W*[0-9]", heading) for heading in headings):
        if len({result_key(heading) for heading in headings}) < len(headings):
            raise BadLine(line, "two columns have the same heading")
        return ()
    odds = odds or any(":" in heading for heading in headings)
    spans = [_heading(line, heading, odds) for heading in headings]
    for (left, before), (right, after) in pairwise(zip(headings, spans, strict=True)):
        if after.low <= before.high:
            raise BadLine(line, f"the columns {left} and {right} overlap, or are not in rising order")
        if before.low < before.high < after.low - 1:
            raise BadLine(line, f"there is a gap between the columns {left} and {right}")
    return tuple(span.low for span in spans)


def _heading(line: int, heading: str, odds: bool) -> Span:
    if not odds and (span := _span(heading)):
        return span
    if odds and (found := _ODDS.fullmatch(heading.lower())):
        ours, theirs = (float(side.replace(",", ".")) for side in found.groups())
        if theirs:
            return Span(ours / theirs, ours / theirs)
    wanted = "odds, such as 1:2 or 3:1" if odds else "a number or a range, such as -1, +2, 3-5 or 6+"
    raise BadLine(line, f"the heading '{heading[:40]}' is not {wanted}")
