"""Prints what-ifs, balance tests and swings: the verdict first, then the figures."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from hotwash.adapters.terminal.screen import console, heading, say, say_all, styled, table
from hotwash.domain.events import GameStarted
from hotwash.projections.statistics import Estimate, interval
from hotwash.replays.review.results import CurvePoint
from hotwash.replays.review.swings import Swing, Swings
from hotwash.replays.whatif.findings import Findings
from hotwash.replays.whatif.results import figure
from hotwash.replays.whatif.summary import cautions, labelled, plan_lines, summary_rows

BINS = 12
BAR = 24
BAND = 40
SIDE_BY_SIDE = 4


def show_findings(opening: GameStarted, found: Findings) -> None:
    typed, found = found["results"], labelled(found)
    say((found["text"], "bold"))
    say(found["method"])
    for caution in cautions(found):
        say((caution, "yellow"))
    for plan, result in zip(typed, found["results"], strict=True):
        if result["plan"]:
            say("\n", (result["tried"], "bold"), f": {plan['tried']}")
            say_all([styled(f"  {line}") for line in plan_lines(result)], hang=2)
    for first in range(0, len(found["results"]), SIDE_BY_SIDE):
        results = found["results"][first : first + SIDE_BY_SIDE]
        say()
        table(("", *(f"{result['tried']} >" for result in results)), summary_rows(opening, found, results))
    _show_histogram(found)


def show_swings(found: Swings) -> None:
    say((found["text"], "bold"))
    say(found["method"])
    if found["swings"]:
        heading("The largest swings")
        table(("Event>", "Turn>", "Change>", "From", "What happened"), map(_swing, found["swings"]))
    show_curve(found["measure"], found["curve"])


def show_curve(measure: str, curve: Sequence[CurvePoint]) -> None:
    heading(f"Expected final {measure}")
    ends = [end for point in curve for end in interval(point)]
    table(
        ("Event>", "Turn>", "Expected>", ""),
        ((p["n"], p["turn"], figure(p), _band(p, min(ends), max(ends))) for p in curve),
    )


def _show_histogram(found: Findings) -> None:
    leads = [bar["lead"] for result in found["results"] for bar in result["histogram"]]
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if max(leads) // width - min(leads) // width < BINS)
    bins = [Counter[int]() for _ in found["results"]]
    for counts, result in zip(bins, found["results"], strict=True):
        for bar in result["histogram"]:
            counts[bar["lead"] // width] += bar["games"]
    tallest = max(max(counts.values()) for counts in bins)
    longest, block = BAR * 2 // max(2, min(len(bins), SIDE_BY_SIDE)), "#" if _is_plain() else "\N{FULL BLOCK}"
    heading(f"Games by final {found['measure']}")
    for first in range(0, len(bins), SIDE_BY_SIDE):
        shown = slice(first, first + SIDE_BY_SIDE)
        table(
            (">", *(f"{result['tried']} " for result in found["results"][shown])),
            (
                (
                    index if width == 1 else f"{index * width} to {(index + 1) * width - 1}",
                    *(
                        f"{block * -(-c[index] * longest // tallest)} {c[index]:,}" if c[index] else ""
                        for c in bins[shown]
                    ),
                )
                for index in range(max(leads) // width, min(leads) // width - 1, -1)
            ),
        )


def _is_plain() -> bool:
    return not console().is_terminal or console().options.ascii_only


def _swing(swing: Swing) -> tuple[object, ...]:
    cause = (swing["cause"] or "") if swing["clear"] else "unclear"
    stretch = "" if swing["single"] else f"Events {swing['from'] + 1} to {swing['to']}, such as: "
    return swing["n"], swing["turn"], figure(swing, "+"), cause, stretch + swing["text"]


def _band(point: Estimate, least: float, most: float) -> str:
    """`  ---o---`: the mean and its interval on one scale."""
    low, mean, high = (int(0.5 + BAND * (end - least) / (most - least or 1)) for end in interval(point))
    return " " * low + "-" * (mean - low) + "o" + "-" * (high - mean)
