"""The tests of the dice as the page shows them: a verdict, and a chart for each sort of die and each rule."""

from collections import Counter
from collections.abc import Iterable
from typing import TypedDict

from hotwash.adapters.drawing.bars import Bar, bars
from hotwash.domain.appearance import VASSAL
from hotwash.domain.events import GameStarted
from hotwash.domain.state import State
from hotwash.projections.face_counts import DieLuck, Faces, Fairness, PlayerLuck
from hotwash.projections.luck import Luck, RuleLuck
from hotwash.projections.phrases import result_name, side_name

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
    caution: str | None
    players: list[LuckChart]
    buttons: list[LuckChart]
    faces: list[LuckChart]
    results: list[LuckChart]


def luck_charts(state: State, found: Luck) -> LuckCharts:
    """Format the result of `luck`, with whatever is suspect first, then the table's own dice, then the most used."""
    used = Counter[int]()
    for row in found["dice"]:
        used[row["sides"]] += row["rolls"]
    dice = sorted(found["dice"], key=lambda row: (row["source"] != "typed", -used[row["sides"]]))
    rules = sorted(found["rules"], key=lambda row: (row["source"] != "typed", -row["rolls"]))
    faces = [_side(state.opening, row, "") for row in dice]
    faces += [_side(state.opening, row, " and undone") for row in found["undone"]]
    results = [_results(state, row) for row in rules]
    return {
        "text": found["text"],
        "warnings": found["warnings"],
        "caution": found["caution"],
        "players": _suspect_first(map(_player, found["players"])),
        "buttons": _suspect_first(map(_player, found["buttons"])),
        "faces": _suspect_first(faces),
        "results": _suspect_first(results),
    }


def _suspect_first(charts: Iterable[LuckChart]) -> list[LuckChart]:
    return sorted(charts, key=lambda chart: _FIRST[chart["verdict"]])


def _player(row: PlayerLuck) -> LuckChart:
    button = f", by the button {row['button']}" if row["button"] else ""
    return _faces(f"{row['player']}: d{row['sides']}{button}", row)


def _side(opening: GameStarted, row: DieLuck, undone: str) -> LuckChart:
    source = "rolled in VASSAL" if (opening.ruleset, row["source"]) == (VASSAL, "typed") else _SOURCES[row["source"]]
    return _faces(f"{side_name(opening, row['side'])}: d{row['sides']}, {source}{undone}", row)


def _faces(title: str, row: Faces) -> LuckChart:
    fair = row["rolls"] / row["sides"]
    furthest = max(abs(count - fair) for count in row["counts"])
    counts = [
        Bar(str(face), count, fair, row["verdict"] == "suspect" and abs(count - fair) == furthest)
        for face, count in enumerate(row["counts"], 1)
    ]
    average = f"{row['rolls']:,} thrown, averaging {row['average']:.2f}. Fair dice average {(row['sides'] + 1) / 2:g}."
    return {"title": title, "verdict": row["verdict"], "text": average, "chart": bars(counts, title)}


def _results(state: State, row: RuleLuck) -> LuckChart:
    title = f"{side_name(state.opening, row['side'])}: {row['title']}"
    counts = [Bar(result_name(state, r["result"]), r["actual"], r["expected"], r["unusual"]) for r in row["results"]]
    counted = " Under each bar is what the roll scored." if all(bar.label.isdigit() for bar in counts) else ""
    text = f"{row['rolls']:,} {_SOURCES[row['source']]}.{counted}"
    return {"title": title, "verdict": row["verdict"], "text": text, "chart": bars(counts, title)}
