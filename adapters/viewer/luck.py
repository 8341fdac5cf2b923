"""The tests of the dice as the page shows them: a verdict, and a chart for each sort of die and each rule."""

from collections import Counter
from typing import TypedDict

from hotwash.adapters.drawing.bars import Bar, bars
from hotwash.domain.events import GameStarted
from hotwash.domain.state import State
from hotwash.projections.luck import DieLuck, Fairness, Luck, RuleLuck
from hotwash.projections.phrases import name_of, side_name

_SOURCES = {"typed": "thrown at the table", "engine": "rolled by the engine"}
_FIRST: dict[Fairness, int] = {"suspect": 0, "fair": 1, "too-few": 2}


class LuckChart(TypedDict):
    """`chart` is SVG."""

    title: str
    verdict: Fairness
    text: str
    chart: str


class LuckCharts(TypedDict):
    text: str
    warnings: list[str]
    faces: list[LuckChart]
    results: list[LuckChart]


def luck_charts(state: State, found: Luck) -> LuckCharts:
    """Format the result of `luck`, with whatever is suspect first, then the table's own dice, then the most used."""
    used = Counter[int]()
    for row in found["dice"]:
        used[row["sides"]] += row["rolls"]
    dice = sorted(found["dice"], key=lambda row: (row["source"] != "typed", -used[row["sides"]]))
    rules = sorted(found["rules"], key=lambda row: (row["source"] != "typed", -row["rolls"]))
    faces = [_faces(state.opening, row, "") for row in dice]
    faces += [_faces(state.opening, row, " and undone") for row in found["undone"]]
    results = [_results(state, row) for row in rules]
    return {
        "text": found["text"],
        "warnings": found["warnings"],
        "faces": sorted(faces, key=lambda chart: _FIRST[chart["verdict"]]),
        "results": sorted(results, key=lambda chart: _FIRST[chart["verdict"]]),
    }


def _faces(opening: GameStarted, row: DieLuck, undone: str) -> LuckChart:
    title = f"{side_name(opening, row['side'])}: d{row['sides']}, {_SOURCES[row['source']]}{undone}"
    fair = row["rolls"] / row["sides"]
    furthest = max(abs(count - fair) for count in row["counts"])
    counts = [
        Bar(str(face), count, fair, row["verdict"] == "suspect" and abs(count - fair) == furthest)
        for face, count in enumerate(row["counts"], 1)
    ]
    average = f"{row['rolls']:,} thrown, averaging {row['average']:.2f}. Fair dice average {(row['sides'] + 1) / 2:g}."
    return {"title": title, "verdict": row["verdict"], "text": average, "chart": bars(counts, title)}


def _label(state: State, result: str) -> str:
    """A result may be a place or a unit. A number is always a score, even on a map whose places are numbered."""
    name = result if result.isdigit() else name_of(state, result)
    return result.replace("-", " ") if name == result else name


def _results(state: State, row: RuleLuck) -> LuckChart:
    title = f"{side_name(state.opening, row['side'])}: {row['title']}"
    counts = [Bar(_label(state, r["result"]), r["actual"], r["expected"], r["unusual"]) for r in row["results"]]
    counted = " Under each bar is what the roll scored." if all(bar.label.isdigit() for bar in counts) else ""
    text = f"{row['rolls']:,} {_SOURCES[row['source']]}.{counted}"
    return {"title": title, "verdict": row["verdict"], "text": text, "chart": bars(counts, title)}
