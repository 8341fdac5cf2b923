import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.dimmetrus.positions import (
    HIT,
    KILLED,
    MISS,
    NO_SAVE,
    civilian,
    humvee,
    insurgent,
    modifiers,
    points,
    position,
    rolls,
    soldier,
)


def red(*pieces, **settings):
    return position(*pieces, card="red-1", **settings)


@covers("red-numbers")
def test_only_figures_with_the_red_number_fire_and_each_only_once():
    game = red(soldier("a", "a21"), soldier("b", "a20", red=4), insurgent("x", "k21", red=2))
    assert game.refuses(choices="b").rule == "red-numbers"
    game.step(2, choices="a rifle x", dice=[MISS])
    assert game.state.phase_over


@covers("shooting")
@pytest.mark.parametrize(("square", "need"), [("m21", 10), ("n21", 12), ("y21", 12), ("z21", 14)])
def test_the_range_sets_the_number_to_hit(square, need):
    for dice, result in (([need - 1], "miss"), ([need, KILLED], "hit")):
        game = red(soldier("a", "a21"), insurgent("x", square))
        game.step(choices="a rifle x", dice=dice)
        assert game.results("shooting") == [result]


@covers("sight")
def test_buildings_and_tall_walls_block_sight_and_a_weapon_has_a_range():
    others = insurgent("behind", "u31"), insurgent("walled", "ao27"), insurgent("far", "bh21")
    for target, rule in (("behind", "sight"), ("walled", "sight"), ("far", "shooting")):
        game = red(soldier("a", "u21"), insurgent("x", "z21"), insurgent("y", "y21"), *others)
        assert game.refuses(choices=f"a rifle {target}").rule == rule


@pytest.mark.parametrize(
    ("place", "traits", "cover"),
    [("bakery", {}, [-6]), ("bakery", {"prepared": True}, [-9]), ("g17", {}, [-6]), ("p21", {}, [])],
)
def test_insurgents_have_light_cover_indoors_and_medium_when_prepared(place, traits, cover):
    game = red(soldier("a", "g21"), insurgent("x", place, **traits))
    game.step(choices="a rifle x", dice=[MISS])
    assert modifiers(rolls(game, "shooting")[0]) == cover


def test_soldiers_have_no_cover_indoors():
    game = red(soldier("a", "bakery", red=2), insurgent("x", "h21"))
    game.step(choices="x ak a", dice=[MISS, MISS])
    assert modifiers(rolls(game, "shooting")[0]) == []


@covers("medium-cover")
def test_a_prepared_position_is_lost_by_moving():
    game = position(insurgent("x", "teahouse", prepared=True))
    game.step(choices="x move teahouse-upper", dice=[1])
    assert "prepared" not in game.unit("x").traits


def test_a_humvee_gives_fire_support_and_spare_shots_go_to_the_next_man_in_the_room():
    game = red(humvee("a21"), insurgent("x", "bakery"), insurgent("y", "bakery"), civilian("c", "bakery"))
    game.step(choices="alpha-humvee heavy-mg y", dice=[HIT, KILLED, MISS, HIT, KILLED])
    assert [roll.against for roll in rolls(game, "shooting")] == ["y", "x", "x"]


@covers("blast")
def test_an_rpg_hits_everyone_within_two_inches():
    soldiers = [soldier(name, square, red=2) for name, square in (("a", "m21"), ("b", "o21"), ("c", "p21"))]
    game = red(*soldiers, insurgent("x", "a21", "rpg-gunner"))
    game.step(choices="x rpg a", dice=[HIT, KILLED, NO_SAVE, KILLED, NO_SAVE])
    assert sorted(game.state.gone) == ["a", "b"]


def test_a_grenade_through_a_door_catches_three_in_the_room():
    game = red(soldier("a", "h22"), *(insurgent(name, "bakery") for name in "wxyz"))
    game.step(choices="a grenade z", dice=[HIT, KILLED, KILLED, KILLED])
    assert sorted(game.state.gone) == ["w", "x", "z"]


@covers("stray-shot")
def test_nobody_aims_at_a_civilian_but_a_natural_one_hits_him_for_no_points():
    def facing():
        return red(soldier("a", "h21"), insurgent("x", "bakery"), insurgent("y", "bakery"), civilian("c", "bakery"))

    assert "nobody aims at civilians" in str(facing().refuses(choices="a rifle c"))
    game = facing()
    game.step(choices="a rifle x", dice=[1, KILLED])
    assert (game.casualty("c").status, points(game)) == ("killed", [])


@covers("vehicle-damage", "vp-vehicle-destroyed")
def test_a_blast_destroys_a_humvee_on_three_for_ten_points_and_hits_its_crew():
    def aimed():
        game = red(humvee("a21"), insurgent("x", "k21", "rpg-gunner"))
        game.step(choices="done")
        return game

    assert aimed().asks(choices="x").rule == "shooting"
    game = aimed()
    game.step(choices="x rpg", dice=[HIT, 2])
    assert game.unit("alpha-humvee").in_play
    game = aimed()
    game.step(choices="x rpg", dice=[HIT, 3, KILLED, 6, KILLED, NO_SAVE])
    assert points(game) == [("vp-vehicle-destroyed", "insurgents", 10), ("vp-soldier-killed", "insurgents", 10)]
    assert sorted(game.state.units) == ["alpha-driver", "x"]


def test_small_arms_cannot_harm_a_humvee():
    game = red(humvee("a21"), insurgent("x", "k21"))
    game.step(2, choices="done")
    assert game.state.phase_over
