from random import Random

import pytest

from hotwash.replays.review.fitting import Fitter
from hotwash.replays.review.model import Model, Snapshot


def test_the_fit_finds_what_a_thing_is_worth_and_ignores_what_is_worth_nothing():
    """Each turn may bring a town and a flag. At the end a town scores 5, and a flag nothing."""
    chance, fitter = Random(1), Fitter(Model("blue"))
    for run in range(600):
        towns, flags, snapshots = 0, 0, []
        for turn in range(8):
            towns, flags = towns + chance.randint(-2, 2), flags + chance.randint(-2, 2)
            snapshots.append(Snapshot(turn, 0, ("flags", "towns"), (flags, towns)))
        fitter.add(snapshots, 5 * towns, run)
    weights = fitter.fit().weights
    assert weights["towns"][1] == pytest.approx(5, abs=0.75)
    assert weights["flags"] == pytest.approx((0, 0), abs=0.3)


def test_with_no_games_the_model_expects_no_change():
    assert Fitter(Model("blue")).fit() == Model("blue")
