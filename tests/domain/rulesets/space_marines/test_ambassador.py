import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.space_marines.ambassador import cannot_set_down
from tests.domain.rulesets.space_marines.positions import Skirmish, bug, marine


def carrying(at="m8", **traits):
    return Skirmish(marine("rifle-1", at, carrying=True, **traits), bug("warrior-1", "m5"), ambassador=at)


@covers("ambassador")
def test_the_ambassador_has_two_points_and_no_attack():
    game = Skirmish(marine("sarge", "a5"), bug("warrior-1", "q8"), ambassador="r8")
    assert game.refuses_order("ambassador fire").rule == "ambassador"
    assert game.offers("ambassador") == ["move", "hold"]
    assert {"t8", "u8"} & set(game.offers("ambassador move")) == {"t8"}


@covers("carrying")
def test_picking_him_up_costs_a_point_besides_the_way_there():
    game = Skirmish(marine("rifle-1", "m8"), ambassador="o8")
    game.order("rifle-1 pick-up")
    assert (game.place("rifle-1"), game.points("rifle-1")) == ("o8", 3)
    assert game.unit("rifle-1").traits["carrying"]


def test_a_marine_who_cannot_pay_to_lift_him_cannot_enter_his_space():
    game = Skirmish(marine("rifle-1", "m8", _points=1.5), ambassador="n8")
    assert game.refuses_order("rifle-1 pick-up").rule == "carrying"
    assert game.refuses_order("rifle-1 move n8").rule == "carrying"


def test_marines_and_the_ambassador_do_not_pass_through_each_other():
    game = Skirmish(marine("rifle-1", "r8", _points=2), ambassador="s8")
    assert "t8" not in game.offers("rifle-1 move")
    assert not {"r8", "q8"} & set(game.offers("ambassador move"))


@pytest.mark.parametrize(("space", "left"), [("n8", 4.5), ("q8", 0), ("l8", 4)])
def test_carrying_costs_half_a_point_more_a_space(space, left):
    game = carrying()
    game.order(f"rifle-1 move {space}")
    assert (game.place("ambassador"), game.points("rifle-1")) == (space, left)


@pytest.mark.parametrize("action", ["fire", "cover", "set-charge"])
def test_a_carrier_takes_no_actions(action):
    assert carrying(gear="satchel").refuses_order(f"rifle-1 {action}").rule == "carrying"


def test_he_neither_walks_nor_changes_hands_while_he_is_carried():
    game = Skirmish(marine("rifle-1", "m8", carrying=True), marine("sarge", "n8"), ambassador="m8")
    assert game.refuses(choices="ambassador").rule == "carrying"
    assert game.refuses_order("sarge pick-up").rule == "carrying"


@covers("set-down")
def test_setting_him_down_is_free_but_the_marine_steps_off():
    game = carrying()
    game.order("rifle-1 set-down n8")
    assert (game.place("ambassador"), game.place("rifle-1"), game.points("rifle-1")) == ("m8", "n8", 5)
    assert "fire" in game.offers("rifle-1")


def test_a_marine_with_no_points_to_step_off_cannot_set_him_down():
    assert carrying(_points=1).offers("rifle-1") == ["set-down", "hold"]
    assert carrying(_points=0.5).run(cannot_set_down, "rifle-1").rule == "set-down"


def test_nor_can_one_with_no_room_to_step_off():
    ring = [marine(f"rifle-{n}", space) for n, space in enumerate(["q8", "s8", "r7", "s7", "r9", "s9"], 2)]
    game = Skirmish(marine("rifle-1", "r8", carrying=True), *ring, ambassador="r8")
    assert game.refuses_order("rifle-1 set-down").rule == "set-down"
