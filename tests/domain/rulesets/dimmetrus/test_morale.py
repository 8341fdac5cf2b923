import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.dimmetrus.melee import melee
from hotwash.domain.rulesets.dimmetrus.morale import check_morale
from hotwash.domain.rulesets.dimmetrus.wounds import hit
from tests.domain.rulesets.dimmetrus.positions import (
    LIGHT,
    NO_SAVE,
    civilian,
    insurgent,
    modifiers,
    points,
    position,
    reserve,
    rolls,
    soldier,
    until_asked,
)


@covers("morale")
@pytest.mark.parametrize(
    ("face", "row", "run"),
    [
        (1, "fanatic", []),
        (6, "fanatic", []),
        (7, "fights-on", []),
        (10, "fights-on", []),
        (11, "retreats", [1]),
        (14, "retreats", [1]),
        (15, "flees", [(1, 1)]),
        (20, "flees", [(1, 1)]),
    ],
)
@pytest.mark.parametrize("figure", [insurgent, civilian])
def test_a_wounded_insurgent_or_civilian_rolls_on_the_morale_table(figure, face, row, run):
    game = position(soldier("a", "a21"), figure("x", "h21"))
    game.run(hit, "x", None, "rifle", dice=[LIGHT, face, *run])
    assert game.results("morale") == [row]


def test_a_soldier_never_tests_morale():
    game = position(soldier("a", "a21"))
    game.run(hit, "a", None, "rifle", dice=[LIGHT, NO_SAVE])
    assert not rolls(game, "morale")


@covers("retreat", "line-of-retreat")
@pytest.mark.parametrize(("dice", "square"), [([11, 3], "q21"), ([15, (3, 2)], "y21")])
def test_a_retreat_is_six_inches_and_a_d12_and_flight_is_twice_that(dice, square):
    game = position(soldier("a", "a21"), insurgent("x", "h21"))
    game.run(check_morale, "x", dice=dice)
    assert game.unit("x").place == square


@pytest.mark.parametrize(("blocked", "way"), [(("h23", "d27", "g30"), "teahouse"), (("h23", "d27", "teahouse"), "g30")])
def test_a_retreat_goes_by_a_mouse_hole_or_window_that_is_not_blocked(blocked, way):
    game = position(*(soldier(f"at-{place}", place) for place in blocked), insurgent("x", "bakery"))
    game.run(check_morale, "x", dice=[11, 2])
    (moved,) = [event for event in game.events if event.type == "unit_moved"]
    assert way in (*(moved.via or ()), moved.place)


def test_a_retreat_goes_up_the_stairs_when_the_enemy_is_below():
    game = position(soldier("a", "villa"), insurgent("x", "villa-upper"))
    game.run(check_morale, "x", dice=[11, 1])
    assert game.unit("x").place == "villa-roof"


@covers("surrender", "vp-insurgent-captured")
def test_a_figure_with_no_way_out_surrenders_for_ten_points_at_once():
    game = position(soldier("a", "teahouse"), insurgent("x", "teahouse-upper"))
    game.run(hit, "x", None, "rifle", dice=[LIGHT, 11, 12])
    assert (game.casualty("x").status, game.unit("x").in_play) == ("surrendered", False)
    assert points(game) == [("vp-insurgent-hit", "coalition", 5), ("vp-insurgent-captured", "coalition", 10)]


def test_the_way_that_an_assault_is_using_is_blocked():
    game = position(
        soldier("a", "bakery"), insurgent("x", "bakery"), markers={"_ways-in": ("h23", "d27", "g30", "teahouse")}
    )
    game.run(check_morale, "x", dice=[11, 12])
    assert game.casualty("x").status == "surrendered"


def test_a_figure_with_an_open_way_that_is_too_long_for_his_roll_does_not_surrender():
    # The mouse hole takes 8", and he has 7".
    game = position(soldier("a", "bakery"), insurgent("x", "bakery"), markers={"_ways-in": ("h23", "d27", "g30")})
    game.run(check_morale, "x", dice=[11, 1])
    assert (game.unit("x").in_play, game.unit("x").place, points(game)) == (True, "bakery", [])


@covers("cornered", "surrender", "vp-insurgent-captured")
def test_two_soldiers_in_his_room_leave_a_figure_no_retreat():
    game = position(soldier("a", "bakery"), soldier("b", "bakery"), insurgent("x", "bakery"))
    game.run(check_morale, "x", dice=[11, 12])
    assert points(game) == [("vp-insurgent-captured", "coalition", 10)]


@pytest.mark.parametrize(("second", "values"), [("a21", {}), ("bakery", {"morale.cornered_by": 0})])
def test_he_gets_past_one_soldier_and_under_the_rules_of_version_1_past_two(second, values):
    game = position(soldier("a", "bakery"), soldier("b", second), insurgent("x", "bakery"), values=values)
    game.run(check_morale, "x", dice=[11, 12])
    assert game.unit("x").in_play
    assert game.unit("x").place != "bakery"


def test_a_cornered_civilian_is_saved_and_is_no_prisoner():
    game = position(soldier("a", "teahouse"), reserve(), civilian("c", "teahouse-upper"))
    game.run(check_morale, "c", dice=[11, 12])
    assert points(game) == [("vp-civilian-saved", "coalition", 3)]


@covers("rally")
@pytest.mark.parametrize(("dice", "morale"), [([7], []), ([1], ["fanatic"]), ([11, 1], ["retreating"])])
def test_a_retreating_figure_tries_to_rally_on_his_next_card(dice, morale):
    game = position(soldier("a", "a21", black=2), insurgent("x", "h21", retreating=True))
    game.step(2, dice=dice)
    assert [state for state in ("fanatic", "retreating") if game.unit("x").traits.flag(state)] == morale
    assert game.state.phase_over


@pytest.mark.parametrize("morale", ["retreating", "fanatic"])
def test_neither_a_retreating_figure_nor_a_fanatic_fires(morale):
    game = position(soldier("a", "a21", red=2), insurgent("x", "h21", **{morale: True}), card="red-1")
    game.step()
    assert game.state.phase_over


@covers("fanatic")
def test_a_fanatic_must_charge_the_closest_enemy_and_fights_at_minus_one_with_two_wounds():
    fanatic = insurgent("x", "h21", fanatic=True, _wounds=2)
    game = position(soldier("far", "a21", black=2), soldier("near", "m21", black=2), fanatic)
    game.step(dice=[1, 11, 10])
    assert game.unit("x").place == "l21"
    assert [(roll.against, modifiers(roll)) for roll in rolls(game, "melee")] == [("near", [-1]), ("x", [])]


def test_a_fanatic_who_cannot_get_there_runs_as_near_as_he_can():
    game = position(soldier("a", "z21", black=2), insurgent("x", "h21", fanatic=True))
    game.step(dice=[1])
    assert game.unit("x").place == "o21"


def test_a_fanatic_storms_the_building_that_the_closest_enemy_is_in_and_may_only_melee():
    game = position(soldier("a", "bakery", black=2), insurgent("x", "h21", fanatic=True))
    question = until_asked(game, "", [1, 1, 20])
    assert (game.unit("x").place, question.rule, question.unit) == ("bakery", "melee", "x")


def test_a_fanatic_civilian_who_loses_a_melee_is_overpowered_and_saved():
    game = position(soldier("a", "h21"), reserve(), civilian("c", "i21", fanatic=True))
    game.run(melee, "c", "a", dice=[1, 20])
    assert game.unit("c").fate == "rescued"
