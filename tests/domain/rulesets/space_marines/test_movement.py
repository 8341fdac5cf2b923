import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.space_marines.positions import Skirmish, bug, marine


@covers("entry")
def test_a_marine_enters_at_the_far_edge_and_pays_for_that_space():
    game = Skirmish(marine("rifle-1", None), turn=1)
    game.order("rifle-1 move c9")
    assert (game.place("rifle-1"), game.points("rifle-1")) == ("c9", 3)


def test_the_phase_cannot_end_with_a_marine_still_off_the_board():
    assert Skirmish(marine("rifle-1", None), turn=1).refuses(choices="done").rule == "entry"


@covers("movement")
@pytest.mark.parametrize(("start", "space", "cost"), [("k8", "j8", 1), ("k8", "l8", 1.5), ("h7", "i7", 2)])
def test_a_marine_pays_half_a_point_more_for_rubble_and_a_point_more_for_a_wall(start, space, cost):
    game = Skirmish(marine("rifle-1", start))
    game.order(f"rifle-1 move {space}")
    assert (game.place("rifle-1"), game.points("rifle-1")) == (space, 6 - cost)


@pytest.mark.parametrize(("start", "space", "cost"), [("k8", "l8", "1 Point"), ("h7", "i7", "2 Points")])
def test_walls_slow_bugs_and_the_ambassador_but_rubble_does_not(start, space, cost):
    game = Skirmish(marine("sarge", "a5"), bug("warrior-1", start), bug("shooter-1", "v4"), phase="bugs")
    assert game.asks(choices="warrior-1 move").hints[space] == cost
    game = Skirmish(marine("sarge", "a5"), ambassador=start)
    assert game.asks(choices="ambassador move").hints[space] == cost


@covers("rubble", "wall")
def test_ground_that_a_marine_cannot_pay_for_is_refused_with_its_rule():
    game = Skirmish(marine("rifle-1", "k8", _points=1), marine("rifle-2", "h7", _points=1.5))
    assert game.refuses_order("rifle-1 move l8").rule == "rubble"
    assert "takes 2 Points, and Rifle 2 has 1.5" in str(game.refuses_order("rifle-2 move i7"))


@covers("enclosures")
@pytest.mark.parametrize("space", ["d4", "d12"])
def test_nobody_enters_an_enclosure(space):
    assert Skirmish(marine("rifle-1", "e5")).refuses_order(f"rifle-1 move {space}").rule == "enclosures"


@pytest.mark.parametrize("space", ["v4", "x5", "y7"])
def test_nobody_walks_into_a_tower_or_the_city_wall_or_beyond(space):
    assert "Nobody can walk into" in str(Skirmish(marine("rifle-1", "w6")).refuses_order(f"rifle-1 move {space}"))


def test_a_marine_passes_through_a_friend_but_round_a_bug_and_stops_on_neither():
    game = Skirmish(marine("rifle-1", "r8", _points=2), marine("sarge", "s8"), bug("warrior-1", "q8"))
    assert {"t8", "s8", "q8", "p8"} & set(game.offers("rifle-1 move")) == {"t8"}


@covers("points")
def test_each_wound_takes_a_point_away():
    game = Skirmish(marine("rifle-1", "m8", wounds=2))
    assert {"q8", "r8"} & set(game.offers("rifle-1 move")) == {"q8"}


@covers("turn")
def test_orders_come_in_any_sequence_until_the_marines_are_done():
    game = Skirmish(marine("rifle-1", "m8"), marine("sarge", "f8"))
    game.step(4, choices="rifle-1 move n8 sarge hold rifle-1 move o8 done")
    assert (game.place("rifle-1"), game.points("rifle-1"), game.state.phase_over) == ("o8", 4, True)


def test_the_phase_ends_itself_when_nobody_can_do_more():
    game = Skirmish(marine("rifle-1", "m8"))
    game.step(3, choices="rifle-1 move s8 ambassador hold")
    assert game.state.phase_over


def test_points_come_back_and_cover_fire_lapses_with_the_new_turn():
    game = Skirmish(marine("rifle-1", "m8", _points=0.5, _acted=True, covering="m11"), phase="bugs")
    game.step(2)
    assert (game.state.turn, game.points("rifle-1"), game.unit("rifle-1").traits) == (3, 6, {})


@covers("escort")
def test_the_ambassador_must_walk_on_too_by_a_house_rule():
    game = Skirmish(marine("rifle-1", "f8"), ambassador=None, turn=1)
    assert game.refuses(choices="done").rule == game.refuses_order("ambassador hold").rule == "escort"
    game.order("ambassador move b8")
    assert (game.place("ambassador"), game.points("ambassador")) == ("b8", 0)


def test_the_marines_cannot_keep_the_ambassador_safe_off_the_board_by_filling_the_edge():
    edge = [marine(f"rifle-{row - 4}", f"a{row}") for row in range(5, 11)]
    game = Skirmish(*edge, marine("sarge", None), ambassador=None, turn=1)
    assert game.refuses_order("sarge move a11").rule == "escort"
    assert "a11" in game.offers("rifle-6 move")
    game.order("ambassador move b11")
    game.order("sarge move a11")
    assert game.place("sarge") == "a11"


def test_an_owner_can_change_the_cost_of_a_space():
    game = Skirmish(marine("rifle-1", "j8", _points=2), values={"move_cost": 0.5})
    game.order("rifle-1 move l8")
    assert game.points("rifle-1") == 0.5
    assert "m8" in game.offers("rifle-1 move")
