"""Findings as text for the terminal and the page: a table with a column for each trial, and cautions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias

from hotwash.domain.events import GameStarted
from hotwash.projections.phrases import capital, status_name
from hotwash.projections.statistics import Estimate
from hotwash.replays.whatif.findings import Findings
from hotwash.replays.whatif.plan_results import part_text, reasons_text
from hotwash.replays.whatif.results import Result, fault_text, figure

Row: TypeAlias = tuple[str, ...]


def summary_rows(opening: GameStarted, found: Findings, results: Sequence[Result]) -> Iterator[Row]:
    """A title and then a cell for each result. Points, wins and casualties that never came up are left out."""
    sides = {side: about.name for side, about in opening.rulebook.sides.items()}
    yield (capital(found["measure"]), *(figure(result["lead"]) for result in results))
    yield ("Worst, median, best", *(", ".join(str(run["lead"]) for run in r["runs"].values()) for r in results))
    points = [row for side in sides for row in _row(f"Points, {sides[side]}", [r["vp"].get(side) for r in results])]
    yield from points if found["measure"].startswith("lead") else ()
    for side, name in sides.items():
        yield from _row(f"Wins, {name}", [result["wins"].get(side) for result in results], _share)
    for side, text in dict.fromkeys((aim["side"], aim["text"]) for r in results for aim in r["objectives"]):
        shares = [_objective(result, side, text) for result in results]
        yield (f"Aim, {sides.get(side, side)}: {text}", *(_share(share) if share else "-" for share in shares))
    for side, name in sides.items():
        yield from _row(f"Casualties, {name}", [result["casualties"].get(side) for result in results], _count)
        kinds = [
            row
            for status in opening.rulebook.statuses
            for row in _row(f"  {status_name(opening, status)}", [_status(r, side, status) for r in results], _count)
        ]
        yield from kinds if len(kinds) > 1 else ()
    if any(result["unfinished"] for result in results):
        yield ("Unfinished, and counted as they stood", *(f"{result['unfinished']:,}" for result in results))


def cautions(found: Findings) -> list[str]:
    """A warning for each trial whose words were cut short, that a bot undid, or in which a rule failed."""
    warnings = []
    for result in found["results"]:
        if result["cut_short"]:
            warnings.append(
                f'"{result["tried"]}" could not all be played in {result["cut_short"]:,} of {result["games"]:,} games, '
                f"and the bot took over. The first time: {result['objection']}"
            )
        if result["undone"]:
            warnings.append(
                f'The bot undid "{result["tried"]}" in {result["undone"]:,} of {result["games"]:,} games. '
                f"{reasons_text(result['undoings'])}"
            )
        if result["fault"]:
            warnings.append(f'"{result["tried"]}" has unfinished games. {fault_text(result["fault"])}')
    return warnings


def plan_lines(result: Result) -> list[str]:
    """What came of each part of a trial's plan."""
    return [part_text(part, result["games"]) for part in result["plan"]]


def labelled(found: Findings, names: Mapping[str, str] | None = None) -> Findings:
    """The findings for showing. A plan is too long to head a column, so it is called `Plan 1`; others by `names`."""
    plans = dict.fromkeys(result["tried"] for result in found["results"] if result["plan"])
    labels = {**(names or {}), **{tried: f"Plan {number}" for number, tried in enumerate(plans, 1)}}
    text = found["text"]
    for tried, label in labels.items():
        text = text.replace(f'"{tried}"', f'"{label}"')
    results = [result | {"tried": labels.get(result["tried"], result["tried"])} for result in found["results"]]
    return found | {"text": text, "results": results}


def _row(title: str, estimates: Sequence[Estimate | None], shown: Callable[[Estimate], str] = figure) -> Iterator[Row]:
    if any(estimate and estimate["mean"] for estimate in estimates):
        yield (title, *(shown(estimate) if estimate else "-" for estimate in estimates))


def _objective(result: Result, side: str, text: str) -> Estimate | None:
    return next((row for row in result["objectives"] if (row["side"], row["text"]) == (side, text)), None)


def _status(result: Result, side: str, status: str) -> Estimate | None:
    return next((row for row in result["statuses"] if (row["side"], row["status"]) == (side, status)), None)


def _count(estimate: Estimate) -> str:
    """The interval of a few games may reach below zero, where no count of men can go."""
    return figure(estimate | {"low": estimate["low"] and max(estimate["low"], 0)})


def _share(estimate: Estimate) -> str:
    return f"{estimate['mean']:.0%} ({estimate['low']:.0%} to {estimate['high']:.0%})"
