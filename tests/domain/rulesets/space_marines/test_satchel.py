import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.space_marines.positions import HIT, Skirmish, bug, charge, marine


def start(*pieces, **settings):
    return Skirmish(marine("sarge", "a5"), *pieces, phase="start", **settings)


@covers("satchel")
@pytest.mark.parametrize("fuse", [1, 2, 3])
def test_setting_the_charge_costs_a_point_and_the_marines_action(fuse):
    game = Skirmish(marine("rifle-1", "l11", gear="satchel"), bug("warrior-1", "j11"))
    game.order(f"rifle-1 set-charge m11 fuse-{fuse}")
    assert (game.state.markers["satchel"], game.state.marked["satchel"].place) == (fuse, "m11")
    assert game.points("rifle-1") == 5
    assert game.offers("rifle-1") == ["move", "disarm", "hold"]


def test_there_is_no_longer_fuse_and_only_the_bearer_has_the_charge():
    game = Skirmish(marine("rifle-1", "l11", gear="satchel"), marine("sarge", "a5"))
    assert game.offers("rifle-1 set-charge m11") == ["fuse-1", "fuse-2", "fuse-3"]
    assert game.refuses_order("sarge set-charge").rule == "satchel"


@covers("fuse")
@pytest.mark.parametrize(("fuse", "after"), [(3, 2), (2, 1), (1, None)])
def test_the_fuse_burns_down_by_one_as_the_turn_begins(fuse, after):
    game = start(charge(fuse, "r8"))
    game.step(2)
    assert (game.state.markers.get("satchel"), game.state.phase_over) == (after, True)


@covers("blast")
def test_the_blast_does_three_dice_then_two_then_one_then_nothing():
    row = [bug(f"warrior-{n}", f"{column}8") for n, column in enumerate("rstu", 1)]
    game = start(charge(1, "r8"), *row)
    game.step(5, dice=[(1, 1, 2), (1, 2), 4])
    assert game.results("blast") == ["killed", "no-effect", "killed"]
    assert game.bugs() == {"warrior-2": "s8", "warrior-4": "u8"}


def test_the_blast_hurts_marines_but_not_the_ambassador():
    game = start(charge(1, "r8"), marine("rifle-1", "s8"), ambassador="r8")
    game.step(3, dice=[(4, 4)])
    assert (game.wounds("rifle-1"), game.unit("ambassador").in_play) == (2, True)


@covers("collapse")
def test_a_charge_in_a_doorway_kills_every_bug_in_or_on_the_tower():
    game = start(charge(1, "m11"), bug("shooter-1", "n11"), bug("warrior-1", "n11"), bug("warrior-2", "m11"))
    game.step(2)
    assert (game.bugs(), game.state.markers["tower-4"]) == ({}, "collapsed")


def test_a_charge_beside_the_doorway_leaves_the_tower_standing():
    game = start(charge(1, "m10"), bug("shooter-1", "n11"), bug("warrior-1", "n11"))
    game.step(3, dice=[(2, 2)])
    assert game.results("blast") == ["no-effect"]
    assert "tower-4" not in game.state.markers


@covers("make-safe")
def test_a_marine_disarms_the_charge_for_a_point_and_for_good():
    game = Skirmish(marine("rifle-1", "s8"), charge(2, "r8"))
    game.order("rifle-1 disarm")
    assert (game.state.markers["satchel"], game.points("rifle-1")) == ("disarmed", 5)
    assert game.refuses_order("rifle-1 set-charge").rule == "make-safe"
    assert "take-charge" not in game.offers("rifle-1")


def test_a_disarmed_charge_never_goes_off():
    game = start(charge("disarmed", "m11"))
    game.step()
    assert game.state.phase_over


def test_a_marine_must_be_beside_the_charge_to_disarm_it():
    game = Skirmish(marine("rifle-1", "t8"), charge(2, "r8"))
    assert game.refuses_order("rifle-1 disarm").rule == "satchel-handling"


@covers("disarm")
@pytest.mark.parametrize("die", range(1, 7))
def test_a_shooter_disarms_the_charge_on_a_one(die):
    game = Skirmish(marine("sarge", "a5"), bug("shooter-1", "n11"), charge(2, "m11"), phase="bugs")
    game.step(choices="shooter-1 disarm", dice=[die])
    assert game.results("disarm") == ["disarmed" if die == 1 else "armed"]
    assert game.state.markers["satchel"] == ("disarmed" if die == 1 else 2)


@covers("move-charge")
def test_a_shooter_that_sees_the_charge_can_have_a_warrior_move_it():
    pieces = marine("sarge", "a5"), bug("warrior-1", "k11"), charge(2, "m11")
    game = Skirmish(*pieces, bug("shooter-1", "n11"), phase="bugs")
    game.step(choices="warrior-1 move-charge m7")
    assert (game.place("warrior-1"), game.state.marked["satchel"].place) == ("m7", "m7")
    assert game.state.markers["satchel"] == 2
    behind_the_tower = Skirmish(*pieces, bug("shooter-1", "p11"), phase="bugs")
    assert behind_the_tower.refuses(choices="warrior-1 move-charge").rule == "move-charge"


def test_a_warrior_shot_while_moving_the_charge_drops_it_there():
    pieces = bug("warrior-1", "m11"), bug("shooter-1", "n11"), charge(2, "m11")
    game = Skirmish(marine("sarge", "l9", covering="l11"), *pieces, phase="bugs")
    game.step(choices="warrior-1 move-charge j11", dice=[HIT, 6])
    assert game.state.marked["satchel"].place == "l11"


def test_a_dead_bearers_satchel_can_be_taken_up():
    game = Skirmish(marine("rifle-1", "r8", gear="satchel"), marine("sarge", "s8"))
    game.edit("casualty rifle-1 dead")
    game.order("sarge take-charge")
    assert "set-charge" in game.offers("sarge")
    assert "satchel" not in game.state.markers
