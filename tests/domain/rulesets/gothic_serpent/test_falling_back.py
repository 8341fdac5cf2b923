import pytest

from hotwash.domain.rulesets.gothic_serpent.falling_back import duck_back, regroup, retreat
from tests.domain.rulesets.gothic_serpent.positions import NONE, clump, humvee, position, rangers, snipers, technical


def test_nobody_ducks_back_into_a_building_that_the_enemy_holds():
    game = position(rangers(at="hawlwadig-2"), clump(at="c2d"))
    game.run(duck_back, "alpha")
    assert game.unit("alpha").place in ("c2b", "d2a", "d2c")


def test_nobody_ducks_back_into_the_target_house():
    game = position(rangers(at="tanzania-4"))
    game.run(duck_back, "alpha")
    assert game.unit("alpha").place in ("d4b", "d4d", "e4a", "e4d")


@pytest.mark.parametrize("unit", ["technical-1", "humvee-1", "rider", "sniper-1"])
def test_those_in_vehicles_duck_where_they_are(unit):
    game = position(technical(), humvee(), rangers("rider", aboard="convoy"), snipers())
    before = game.unit(unit).place
    game.run(duck_back, unit)
    assert (game.unit(unit).place, game.unit(unit).traits.flag("hiding")) == (before, True)


@pytest.mark.parametrize(("order", "dice", "hiding"), [("hold", [], True), ("move", [NONE], False)])
def test_a_team_that_has_ducked_is_out_of_sight_until_it_next_acts(order, dice, hiding):
    game = position(rangers(at="c4b", hiding=True))
    game.step(choices=order, dice=dice)
    assert game.unit("alpha").traits.flag("hiding") is hiding


def test_militia_in_a_building_regroup_on_the_far_side_of_its_block():
    game = position(rangers(), clump(at="c4b"))
    game.run(regroup, "clump-1", "hawlwadig-4")
    assert game.unit("clump-1").place == "souk-4"


def test_militia_never_regroup_towards_the_threat_or_onto_the_enemy():
    game = position(rangers("alpha", "forces-c"), rangers("bravo", "forces-d"), clump(at="hawlwadig-1"))
    game.run(regroup, "clump-1", "hawlwadig-4")
    assert game.unit("clump-1").place == "hawlwadig-1"


def test_a_room_is_left_only_by_a_door_to_the_street_or_to_a_room_that_has_been_cleared():
    game = position(rangers(at="hall"), markers={"rooms-searched": ("hall", "office", "salon")})
    assert game.asks(retreat, "alpha").options == ["hawlwadig-4", "office"]


@pytest.mark.parametrize("unit", ["alpha", "clump-1"])
def test_nobody_retreats_through_the_wall_of_an_inner_room(unit):
    game = position(rangers(at="salon"), clump(at="salon"))
    game.run(retreat, unit)
    assert (game.unit(unit).place, game.results("regroup")) == ("salon", ["cornered"])
