"""A game's turning points as the page and the report show them: a chart, and a sentence for each swing."""

from collections.abc import Iterable, Mapping

from hotwash.adapters.drawing.curve import ChartPoint, Mark, curve
from hotwash.adapters.viewer import page_types as page
from hotwash.domain.events import TurnStarted
from hotwash.projections.statistics import interval
from hotwash.replays.log.lines import Line
from hotwash.replays.review.results import CurvePoint
from hotwash.replays.review.swings import Swing, Swings
from hotwash.replays.whatif.results import figure

_CAUSES = {"choices": "by choices", "dice": "by the dice", "umpire": "by the umpire", "mixed": "by choices and dice"}


def turning_points(line: Line, found: Swings) -> page.TurningPoints:
    """Format the result of `swings`. The chart comes in two sizes, for a page and for a side panel."""
    estimates = chart_points(found["curve"])
    means = {estimate.n: estimate.mean for estimate in estimates}
    swings = [_swing(swing) for swing in found["swings"]]
    marks = [
        Mark(swing["n"], _between(means, swing), swing["text"], f"#branch={line.name}&at={swing['n']}")
        for swing in found["swings"]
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
    cause = _CAUSES.get(swing["cause"] or "", "") if swing["clear"] else "within the noise"
    stretch = "" if swing["single"] else f"Events {swing['from'] + 1} to {swing['to']}, such as: "
    change = ", ".join(filter(None, (f"{turn_name(swing['turn'])}: {figure(swing, '+')}", cause)))
    return {"n": swing["n"], "change": f"{change}.", "text": stretch + swing["text"]}


def _between(means: Mapping[int, float], swing: Swing) -> float:
    """The height of the curve at a swing's own event."""
    start, stop = swing["from"], swing["to"]
    return means[start] + (means[stop] - means[start]) * (swing["n"] - start) / max(stop - start, 1)
