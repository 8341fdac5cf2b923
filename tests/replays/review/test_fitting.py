from itertools import accumulate
from random import Random

import pytest

from hotwash.replays.review.fitting import Fitter
from hotwash.replays.review.model import Bend, Model, Snapshot


def fitted_to_towns():
    """Each turn may bring a town and a flag. At the end a town scores 5, and a flag nothing."""
    chance, fitter = Random(1), Fitter(Model("blue"))
    for _ in range(600):
        towns, flags, snapshots = 0, 0, []
        for turn in range(8):
            towns, flags = towns + chance.randint(-2, 2), flags + chance.randint(-2, 2)
            snapshots.append(Snapshot(turn, 0, ("flags", "towns"), (flags, towns)))
        fitter.add(snapshots, 5 * towns)
    return fitter


def test_the_fit_finds_what_a_thing_is_worth_and_ignores_what_is_worth_nothing():
    weights = fitted_to_towns().fit().weights
    assert weights["towns"][1] == pytest.approx(5, abs=0.75)
    assert weights["flags"] == pytest.approx((0, 0), abs=0.3)


def test_one_disaster_in_a_game_with_many_flags_does_not_make_flags_look_bad():
    fitter = fitted_to_towns()
    fitter.add([Snapshot(turn, 0, ("flags", "towns"), (2 * turn, 0)) for turn in range(8)], -2_000)
    assert fitter.fit().weights["flags"] == pytest.approx((0, 0), abs=0.3)


def test_where_a_game_is_won_outright_a_town_is_worth_most_while_it_is_close():
    """More towns than none wins 10, and fewer loses 10. With a turn left, 4 to 6 is worth 0, and -1 to 1 is 8."""
    chance, fitter = Random(1), Fitter(Model("blue"))
    for _ in range(1_000):
        towns = list(accumulate(chance.randint(-2, 2) for _ in range(9)))
        snapshots = [Snapshot(turn, 0, ("towns",), (held,)) for turn, held in enumerate(towns[:-1])]
        fitter.add(snapshots, 10 * ((towns[-1] > 0) - (towns[-1] < 0)))
    model = fitter.fit()

    def worth(towns):
        guess = model.base[-1] + towns * model.weights["towns"][1]
        return guess + model.bend.at(guess, 1)

    assert worth(6) - worth(4) == pytest.approx(0, abs=1.5)
    assert worth(1) - worth(-1) == pytest.approx(8, abs=2.5)


def test_a_bend_is_read_between_its_knots_and_is_level_beyond_them():
    bend = Bend([0, 10], [[0, 4], [10, 30]])
    assert [bend.at(guess, 0.5) for guess in (-5, 0, 5, 10, 99)] == [2, 2, 11, 20, 20]


def test_with_no_games_the_model_expects_no_change():
    assert Fitter(Model("blue")).fit() == Model("blue")
