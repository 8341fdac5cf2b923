"""Writes a what-if's or a balance test's findings as CSV: one figure to a row, ready for a pivot table."""

from collections.abc import Iterator
from pathlib import Path

from hotwash.adapters.storage import files
from hotwash.adapters.storage.sheets import sheet
from hotwash.projections.statistics import Estimate
from hotwash.replays.whatif.findings import Findings
from hotwash.replays.whatif.results import Result

COLUMNS = ("tried", "games", "measure", "side", "name", "value", "low", "high")


def write_findings(path: Path, found: Findings, force: bool = False) -> None:
    rows = ((r["tried"], r["games"], *row) for r in found["results"] for row in _figures(r, found["side"]))
    files.write_text(path, sheet(COLUMNS, rows), force, "utf-8-sig")


def _figures(result: Result, side: str) -> Iterator[tuple[object, ...]]:
    def span(estimate: Estimate) -> list[float | None]:
        return [value and round(value, 4) for value in (estimate["mean"], estimate["low"], estimate["high"])]

    yield "lead", side, None, *span(result["lead"])
    for measure in ("vp", "wins", "casualties"):
        yield from ((measure, each, None, *span(estimate)) for each, estimate in result[measure].items())
    yield from (("status", row["side"], row["status"], *span(row)) for row in result["statuses"])
    yield from (("objective", row["side"], row["text"], *span(row)) for row in result["objectives"])
    yield from ((measure, None, None, result[measure], None, None) for measure in ("unfinished", "cut_short"))
    for part in result["plan"]:
        yield "given", None, part["text"], part["given"], None, None
        if part["arrived"] is not None:
            yield "arrived", None, part["text"], part["arrived"], None, None
    if result["plan"] or result["undone"]:
        yield "undone", None, None, result["undone"], None, None
    yield from (("histogram", side, bar["lead"], bar["games"], None, None) for bar in result["histogram"])
