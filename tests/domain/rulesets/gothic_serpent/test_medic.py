import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.medic import take_casualties
from tests.domain.rulesets.gothic_serpent.positions import (
    NONE,
    ONE,
    TWO,
    casualty,
    clump,
    delta,
    position,
    prisoner,
    rangers,
)


@covers("medic")
@pytest.mark.parametrize(
    ("roll", "status", "men", "carrier", "points"),
    [((5, 6), "dead", 4, "alpha", -3), ((4, 5), "stable", 4, "alpha", -1), ((4, 4), "patched-up", 5, None, 0)],
)
def test_the_medic_table(roll, status, men, carrier, points):
    game = position(rangers())
    game.run(take_casualties, "alpha", 1, dice=[roll])
    assert (game.casualty("alpha").status, game.casualty("alpha").carrier) == (status, carrier)
    assert (game.unit("alpha").strength, game.state.vp["us"]) == (men, points)


def test_each_man_hit_gets_a_check_at_his_own_teams_number():
    game = position(delta())
    game.run(take_casualties, "delta-1", 2, dice=[(5, 5), (5, 6)])
    assert [man.status for man in game.casualties("delta-1")] == ["patched-up", "stable"]


def test_militia_get_no_medic():
    game = position(clump())
    game.run(take_casualties, "clump-1", 1)
    assert (game.casualty("clump-1").status, game.unit("clump-1").strength) == ("fallen", 3)


def test_a_lone_man_who_is_patched_up_is_still_a_team():
    game = position(rangers(men=1))
    game.run(take_casualties, "alpha", 1, dice=[TWO])
    assert game.unit("alpha").in_play


def test_a_team_with_nobody_left_is_out_of_action_and_its_men_lie_where_it_was():
    game = position(rangers(men=2), casualty("alpha"), prisoner("alpha"))
    game.run(take_casualties, "alpha", 1, dice=[NONE])
    assert game.unit("alpha").fate == "out of action"
    assert [(man.carrier, man.place) for man in game.state.casualties.values()] == [(None, "hawlwadig-4")] * 3


def test_a_man_who_is_patched_up_takes_up_the_comrade_who_fell_with_him():
    game = position(rangers(men=2))
    game.run(take_casualties, "alpha", 2, dice=[ONE, TWO])
    assert [(man.status, man.carrier) for man in game.casualties("alpha")] == [
        ("stable", "alpha"),
        ("patched-up", None),
    ]


def test_a_check_that_is_still_owed_comes_before_anything_else():
    game = position(rangers(), casualty("alpha", "hit", carried=False))
    game.step(dice=[ONE])
    assert (game.casualty("alpha").status, game.casualty("alpha").carrier) == ("stable", "alpha")
