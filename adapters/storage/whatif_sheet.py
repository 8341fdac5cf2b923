"""What generated games showed, as a sheet: one figure to a row, ready for a pivot table."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hotwash.adapters.storage import files
from hotwash.adapters.storage.sheets import sheet

COLUMNS = ("tried", "games", "measure", "side", "name", "value", "low", "high")


def write_findings(path: Path, found: Mapping[str, Any], force: bool = False) -> None:
    rows = ((r["tried"], r["games"], *row) for r in found["results"] for row in _figures(r, found["side"]))
    files.write_text(path, sheet(COLUMNS, rows), force, "utf-8-sig")


def _figures(result: Mapping[str, Any], side: str) -> Iterator[tuple[object, ...]]:
    def span(estimate: Mapping[str, Any]) -> list[float | None]:
        return [estimate[end] and round(estimate[end], 4) for end in ("mean", "low", "high")]

    yield "lead", side, None, *span(result["lead"])
    for measure in ("vp", "wins", "casualties"):
        yield from ((measure, each, None, *span(estimate)) for each, estimate in result[measure].items())
    yield from (("status", row["side"], row["status"], *span(row)) for row in result["statuses"])
    yield from (("objective", row["side"], row["text"], *span(row)) for row in result["objectives"])
    yield from ((measure, None, None, result[measure], None, None) for measure in ("unfinished", "cut_short"))
    yield from (("histogram", side, bar["lead"], bar["games"], None, None) for bar in result["histogram"])
