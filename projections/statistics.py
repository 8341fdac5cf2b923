"""Intervals and tests, on mpmath's special functions. A sample is a count of each whole number that was seen."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, log, sqrt
from statistics import NormalDist
from typing import TypedDict

RISK = 0.05
"""The chance that an interval misses the truth: 95% intervals."""

_MOST_FREEDOM = 2_000
"""Student's t changes by less than a thousandth beyond this, and mpmath's series grow slow."""


class Estimate(TypedDict):
    """A mean and its interval. One game gives no interval."""

    mean: float
    low: float | None
    high: float | None


def mean(sample: Mapping[int, int], risk: float = RISK) -> Estimate:
    """Student's interval. The sums are exact, so the order in which the sample was gathered changes nothing."""
    size = sum(sample.values())
    total = sum(value * times for value, times in sample.items())
    if size < 2:
        return Estimate(mean=float(total), low=None, high=None)
    squares = sum(value * value * times for value, times in sample.items())
    error = sqrt((size * squares - total * total) / (size * size * (size - 1)))
    margin = error * _student(min(size - 1, _MOST_FREEDOM), risk)
    return Estimate(mean=total / size, low=total / size - margin, high=total / size + margin)


def share(times: int, size: int) -> Estimate:
    """Wilson's interval, which stays sound for what never or always happened."""
    z2 = NormalDist().inv_cdf(1 - RISK / 2) ** 2
    middle = (times + z2 / 2) / (size + z2)
    margin = sqrt(z2 * (times * (size - times) / size + z2 / 4)) / (size + z2)
    return Estimate(
        mean=times / size, low=middle - margin if times else 0.0, high=middle + margin if times < size else 1.0
    )


def excludes_zero(estimate: Estimate) -> bool:
    low, high = estimate["low"], estimate["high"]
    return low is not None and high is not None and (low > 0 or high < 0)


def interval(estimate: Estimate) -> tuple[float, float, float]:
    """The low end, the mean and the high end. Where there is no interval, all three are the mean."""
    low, middle, high = estimate["low"], estimate["mean"], estimate["high"]
    return middle if low is None else low, middle, middle if high is None else high


def margin_of(estimate: Estimate) -> float | None:
    return None if estimate["high"] is None else estimate["high"] - estimate["mean"]


def median(sample: Mapping[int, int]) -> int:
    """The lower of the middle two, so that it is a value that was seen."""
    remaining = (sum(sample.values()) - 1) // 2
    for value in sorted(sample):
        remaining -= sample[value]
        if remaining < 0:
            return value
    raise ValueError("an empty sample has no median")


def chi_squared(counts: Sequence[int]) -> tuple[float, float]:
    """Pearson's statistic against equal chances, and the chance of one as large."""
    size = sum(counts)
    statistic = (len(counts) * sum(count * count for count in counts) - size * size) / size
    return statistic, _chi_squared_tail(statistic, len(counts) - 1)


def g_test(counts: Sequence[int]) -> float:
    """The chance of counts this uneven by their likelihood ratio, which makes less of one high count than Pearson."""
    fair = sum(counts) / len(counts)
    return _chi_squared_tail(max(2 * sum(count * log(count / fair) for count in counts if count), 0), len(counts) - 1)


def _chi_squared_tail(statistic: float, freedom: int) -> float:
    import mpmath

    return float(mpmath.gammainc(freedom / 2, statistic / 2, regularized=True))


def tail_bound(actual: int, expected: float, trials: int) -> float:
    """At most the chance of a count this far from what was expected, whatever each trial's odds (Hoeffding, 1963)."""
    pairs = (actual, expected), (trials - actual, trials - expected)
    if any(seen and mean_count <= 0 for seen, mean_count in pairs):
        return 0.0
    return min(1.0, 2 * exp(-sum(seen * log(seen / mean_count) for seen, mean_count in pairs if seen)))


@cache
def _student(freedom: int, risk: float) -> float:
    """The two-sided critical value of Student's t."""
    import mpmath

    def excess(t: float) -> float:
        return float(mpmath.betainc(freedom / 2, 0.5, 0, freedom / (freedom + t * t), regularized=True)) - risk

    low = NormalDist().inv_cdf(1 - risk / 2)
    while excess(2 * low) > 0:
        low *= 2
    return float(mpmath.findroot(excess, (low, 2 * low), solver="ridder", tol=1e-12, verify=False))
