"""Means with intervals, and sums of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import hypot

from hotwash.projections import statistics
from hotwash.projections.statistics import RISK, Estimate, excludes_zero, margin_of
from hotwash.replays.whatif.results import FEWEST_TO_JUDGE


def estimate(leads: Iterable[float], risk: float = RISK) -> Estimate:
    """The mean of finished games' leads, or of differences between them, which are whole numbers."""
    return statistics.mean(Counter(map(round, leads)), risk)


def is_clear(changes: Sequence[float], risk: float = RISK) -> bool:
    return len(changes) >= FEWEST_TO_JUDGE and excludes_zero(estimate(changes, risk))


def around(mean: float, margin: float | None) -> Estimate:
    if margin is None:
        return {"mean": mean, "low": None, "high": None}
    return {"mean": mean, "low": mean - margin, "high": mean + margin}


def negative(of: Estimate) -> Estimate:
    return around(-of["mean"], margin_of(of))


def total(parts: Sequence[Estimate]) -> Estimate:
    """The sum of estimates whose errors are independent."""
    margins = [margin for part in parts if (margin := margin_of(part)) is not None]
    return around(sum(part["mean"] for part in parts), hypot(*margins) if len(margins) == len(parts) else None)
