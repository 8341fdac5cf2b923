"""Intervals and tests, against printed tables and direct sums."""

from math import comb

import pytest

from hotwash.projections import statistics


@pytest.mark.parametrize(
    ("size", "risk", "t"),
    [(2, 0.05, 12.706), (2, 0.001, 636.62), (6, 0.01, 4.032), (30, 0.05, 2.045), (10**6, 0.05, 1.960)],
)
def test_students_interval(size, risk, t):
    """Half the sample is 0 and half is 2, so the standard error is one over the root of size - 1."""
    found = statistics.mean({0: size // 2, 2: size // 2}, risk)
    assert (found["high"] - 1) * (size - 1) ** 0.5 == pytest.approx(t, rel=1e-3)
    assert found["low"] + found["high"] == pytest.approx(2)


def test_one_game_gives_no_interval():
    assert statistics.mean({7: 1}) == {"mean": 7, "low": None, "high": None}


@pytest.mark.parametrize(("times", "size", "low", "high"), [(5, 10, 0.2366, 0.7634), (0, 20, 0, 0.1611)])
def test_wilsons_interval(times, size, low, high):
    found = statistics.share(times, size)
    assert (found["low"], found["high"]) == pytest.approx((low, high), abs=1e-4)


def test_chi_squared():
    """Squared misses of 25, 4, 1, 4, 0 and 100, over 10 expected."""
    assert statistics.chi_squared([5, 8, 9, 8, 10, 20]) == pytest.approx((13.4, 0.0199), abs=1e-4)


@pytest.mark.parametrize("counts", [[100] * 1000, [0] * 999 + [10**6], [90, 110] * 500, [10**6, 0]])
def test_chi_squared_copes_with_the_largest_dice_and_the_worst(counts):
    assert 0 <= statistics.chi_squared(counts)[1] <= 1


@pytest.mark.parametrize("actual", [0, 3, 20, 40])
def test_the_tail_bound_is_never_under_the_binomial_tail_nor_far_over(actual):
    beyond = range(actual + 1) if actual < 10 else range(actual, 41)
    exact = 2 * sum(comb(40, k) * 0.25**k * 0.75 ** (40 - k) for k in beyond)
    assert exact <= statistics.tail_bound(actual, 10, 40) * (1 + 1e-9) <= 10 * exact
