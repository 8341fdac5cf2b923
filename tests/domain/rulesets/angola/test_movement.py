import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.model import titled
from hotwash.domain.rulesets.angola.front import Front
from tests.domain.rulesets.angola.positions import SCENARIO, position, unit


def marching(*pieces, active="fapla", **settings):
    return position("movement", active, *pieces, **settings)


@covers("movement")
def test_four_points_go_four_hexes_by_road_or_two_across_country():
    options = marching(unit("fapla-16", "k7")).asks(choices="fapla-16 move").options
    assert {"g7", "k5"} <= set(options)
    assert not {"f8", "k4"} & set(options)


def test_a_river_costs_two_more_unless_a_road_bridges_it():
    options = marching(unit("fapla-16", "k10")).asks(choices="fapla-16 move").options
    assert "l10" in options
    assert "m10" not in options
    assert "q9" in marching(unit("fapla-16", "n8")).asks(choices="fapla-16 move").options


def test_a_unit_can_always_go_one_hex():
    game = marching(unit("fapla-16", "j11", movement=1))
    game.step(choices="fapla-16 move k11")
    assert game.unit("fapla-16").place == "k11"


@covers("zones-of-control")
def test_a_unit_stops_in_an_enemy_zone_of_control():
    def game():
        return marching(unit("fapla-16", "i8"), unit("unita-3", "j10"))

    assert "i10" in game().asks(choices="fapla-16 move").options
    assert game().refuses(choices="fapla-16 move i12").rule == "zones-of-control"


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [("c8", "b8", "No unit can stop"), ("t9", "u9", "No unit can stop"), ("i9", "i10", "enemy")],
)
def test_nobody_marches_into_the_sea_zambia_or_the_enemy(start, end, cause):
    game = marching(unit("fapla-16", start), unit("unita-3", "i10"))
    assert cause in str(game.refuses(choices=f"fapla-16 move {end}"))


@covers("chits")
def test_only_activated_units_move_and_each_only_once():
    game = marching(unit("fapla-16", "j11"), unit("fapla-21", "j10"), unit("cuba-40", "k11"))
    assert game.refuses(choices="cuba-40").rule == "chits"
    game.step(choices="fapla-16 stay")
    assert "has had its move" in str(game.refuses(choices="fapla-16"))


@covers("stacking")
def test_a_hex_holds_three_units_and_a_base():
    stack = [unit("base-cuito", "j11"), unit("fapla-21", "j11"), unit("fapla-47", "j11", hidden=True)]
    game = marching(*stack, unit("fapla-16", "k11"), unit("fapla-59", "k11", hidden=True))
    game.step(choices="fapla-16 move j11")
    assert game.refuses(choices="fapla-59 move j11").rule == "stacking"


@covers("off-map")
def test_a_side_marches_through_its_own_box_only():
    game = marching(unit("fapla-16", "luanda"), unit("fapla-21", "i15"))
    game.step(choices="fapla-16 move e2")
    assert game.unit("fapla-16").place == "e2"
    assert game.refuses(choices="fapla-21 move walvis-bay").rule == "off-map"


@covers("towns")
def test_a_town_goes_to_the_side_that_stops_in_it():
    game = marching(unit("fapla-16", "p9"))
    game.step(choices="fapla-16 move q9")
    assert "mavinga" in game.state.markers.words("communist-towns")
    assert "mavinga" not in game.state.markers.words("anti-communist-towns")


@covers("hidden-stacks")
def test_a_unit_goes_under_the_stack_that_it_joins_and_uncovers_the_one_that_it_leaves():
    left = [unit("fapla-sam", "k11", hidden=True), unit("fapla-47", "k11", hidden=True)]
    game = marching(unit("fapla-16", "k11"), *left, unit("fapla-21", "j11"))
    game.step(choices="fapla-16 move j11")
    assert list(game.state.view("anti-communist").units) == ["fapla-21", "fapla-47"]


def test_a_unit_may_spend_its_move_going_on_top():
    game = marching(unit("fapla-16", "k11"), unit("fapla-sam", "k11", hidden=True), unit("base-cuito", "k11"))
    game.step(choices="fapla-sam top")
    assert list(game.state.view("anti-communist").units) == ["base-cuito", "fapla-sam"]


@pytest.mark.parametrize(
    ("word", "option"),
    [("air-transfer", "air-transfer"), ("airlift", "helicopters"), ("sail", "naval-movement"), ("land", "amphibious")],
)
def test_an_optional_way_of_moving_is_refused_without_its_option(word, option):
    game = marching(unit("cuba-tropas", "lobito"), active="cuba")
    assert f"The optional rule “{titled(option)}” is not on" in str(game.refuses(choices=f"cuba-tropas {word}"))


@pytest.mark.parametrize(("adrift", "shore"), [("b8", "c8"), ("u9", "t9")])
def test_a_unit_that_the_umpire_leaves_at_sea_or_in_zambia_controls_nothing_and_can_walk_out(adrift, shore):
    game = marching(unit("fapla-16", adrift))
    assert not Front(game.state, SCENARIO, "anti-communist").enemy_zones
    game.step(choices=f"fapla-16 move {shore}")
    assert game.unit("fapla-16").place == shore
