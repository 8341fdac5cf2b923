import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.dimmetrus.wounds import hit
from tests.domain.rulesets.dimmetrus.positions import (
    LIGHT,
    NO_SAVE,
    SERIOUS,
    assault,
    civilian,
    insurgent,
    places,
    points,
    position,
    reserve,
    soldier,
)

CIVILIANS = 9
GO = "a assault bakery north-door"


def wounded(*pieces, wound=SERIOUS, card="black-3"):
    game = position(soldier("a", "h21"), *pieces, card=card)
    game.run(hit, "a", None, "rifle", dice=[wound, NO_SAVE])
    return game


@covers("rescue", "vp-civilian-saved")
def test_civilians_found_in_a_house_are_saved_for_three_points_each():
    game = position(soldier("a", "h23"), reserve())
    assault(game, GO, [1, CIVILIANS, 2])
    assert points(game)[:2] == [("vp-civilian-saved", "coalition", 3)] * 2
    assert game.state.markers["alpha-civilian-chips"] == 2


@pytest.mark.parametrize(("guard", "saved"), [("o21", False), ("p21", True)])
def test_a_civilian_in_the_open_is_saved_unless_guarded(guard, saved):
    game = position(soldier("a", "h21"), reserve(), civilian("c", "l21"), insurgent("x", guard))
    game.step(choices="a move k21", dice=[1])
    assert game.unit("c").in_play != saved


@covers("evacuation", "vp-soldier-saved")
def test_the_third_team_takes_out_a_seriously_wounded_man_on_its_number_for_five_points():
    game = wounded(reserve())
    game.step(choices="keep")
    assert (game.casualty("a").fate, points(game)[-1]) == ("evacuated", ("vp-soldier-saved", "coalition", 5))
    game = wounded(reserve(), card="black-2")
    game.step()
    assert game.casualty("a").place == "h21"


@covers("stretcher-bearers")
def test_it_cannot_get_to_a_man_with_an_insurgent_standing_over_him():
    game = wounded(reserve(), insurgent("x", "k21"))
    game.step(choices="keep")
    assert game.casualty("a").fate is None


def test_a_lightly_wounded_man_may_be_sent_back():
    game = wounded(reserve(), soldier("b", "i21"), wound=LIGHT, card="black-1")
    game.step(choices="a evacuate a move m21", dice=[1])
    assert (game.unit("a").fate, game.unit("b").place, game.state.vp["coalition"]) == ("sent back", "m21", 5)


@covers("reserve", "replacements")
def test_the_third_team_fills_gaps_one_for_one_from_the_entrance():
    full = [soldier(f"s{n}", f"z{n + 10}", team=f"alpha-{n % 2 + 1}") for n in range(7)]
    game = position(*full, reserve("r1"), reserve("r2"), card="black-6")
    game.step(choices="alpha-2")
    assert places(game, "r1", "r2") == ["a21", None]
    assert (game.unit("r1").traits["team"], game.unit("r1").traits["black"]) == ("alpha-2", 2)


def test_with_no_casualties_nobody_is_sent_in():
    full = [soldier(f"s{n}", f"z{n + 10}", team=f"alpha-{n % 2 + 1}") for n in range(8)]
    game = position(*full, reserve(), card="black-3")
    game.step()
    assert game.state.phase_over


@covers("no-rescue")
def test_once_the_whole_third_team_is_in_nobody_more_is_rescued_and_earlier_points_stand():
    game = wounded(reserve(), soldier("b", "h23", black=3, team="alpha-2"))
    game.step(choices="alpha-1")
    assert game.results("no-rescue") == ["committed"]
    assault(game, "b assault bakery north-door", [1, CIVILIANS, 2])
    assert game.results("no-rescue") == ["stranded"] * 2
    assert game.state.vp["coalition"] == 5 + 20


def test_nor_are_that_squads_wounded_though_another_squads_third_team_is_free():
    bravo = soldier("bravo-3a", None, team="bravo-3", _squad="bravo")
    game = wounded(bravo, card="black-4")
    game.step(choices="keep")
    assert game.casualty("a").fate is None
    assert wounded(wound=LIGHT, card="black-1").refuses(choices="a evacuate", dice=[1]).rule == "no-rescue"
