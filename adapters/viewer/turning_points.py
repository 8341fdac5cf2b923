"""A game's turning points as the page and the report show them: a chart, and a sentence for each swing."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from hotwash.adapters.drawing.curve import ChartPoint, Mark, curve
from hotwash.adapters.viewer import page_types as page
from hotwash.domain.events import TurnStarted
from hotwash.projections.statistics import interval
from hotwash.replays.log.lines import Line
from hotwash.replays.review.results import CurvePoint, Review
from hotwash.replays.review.swings import Swing, Swings
from hotwash.replays.whatif.results import figure

CAUSES = {"choices": "by choices", "dice": "by the dice", "umpire": "by the umpire", "mixed": "by choices and dice"}


def turning_points(line: Line, found: Swings) -> page.TurningPoints:
    return charted(line, found, [_swing(swing) for swing in found["swings"]])


def charted(line: Line, found: Swings | Review, swings: list[page.Swing]) -> page.TurningPoints:
    """The curve with these swings marked on it, in two sizes: for a page and for a side panel."""
    estimates = chart_points(found["curve"])
    marks = [
        Mark(one["n"], _height(estimates, one["n"]), one["text"], f"#branch={line.name}&at={one['n']}")
        for one in swings
    ]
    turns = [n for n, event in enumerate(line.events, 1) if isinstance(event, TurnStarted)]
    return {
        "title": f"Expected final {found['measure']}",
        "verdict": found["text"],
        "chart": curve(estimates, marks, turns, 760, 260),
        "thumbnail": curve(estimates, marks, turns, 330, 190),
        "curve": estimates,
        "swings": swings,
        "method": found["method"],
    }


def chart_points(points: Iterable[CurvePoint]) -> list[ChartPoint]:
    return [ChartPoint(point["n"], mean, low, high) for point in points for low, mean, high in [interval(point)]]


def turn_name(turn: int) -> str:
    return f"Turn {turn}" if turn else "Set-up"


def _swing(swing: Swing) -> page.Swing:
    cause = swing["cause"] if swing["clear"] else None
    told = CAUSES.get(cause or "", "") if swing["clear"] else "within the noise"
    stretch = "" if swing["single"] else f"Events {swing['from'] + 1} to {swing['to']}, such as: "
    change = ", ".join(filter(None, (f"{turn_name(swing['turn'])}: {figure(swing, '+')}", told)))
    return {"n": swing["n"], "change": f"{change}.", "cause": cause, "text": stretch + swing["text"]}


def _height(points: Sequence[ChartPoint], n: int) -> float:
    for start, stop in pairwise(points):
        if start.n < n <= stop.n:
            return start.mean + (stop.mean - start.mean) * (n - start.n) / (stop.n - start.n)
    return min(points, key=lambda point: abs(point.n - n)).mean
