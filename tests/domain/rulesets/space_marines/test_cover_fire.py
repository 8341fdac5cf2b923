import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.space_marines.cover_fire import move_under_fire
from tests.domain.rulesets.space_marines.positions import HIT, MISS, Skirmish, bug, marine


@covers("cover-fire")
@pytest.mark.parametrize("space", ["m11", "n11", "n4"])
def test_a_marine_covers_one_doorway_or_parapet_and_pays_at_once(space):
    game = Skirmish(marine("rifle-1", "m8"))
    game.order(f"rifle-1 cover {space} aim-2")
    assert (game.unit("rifle-1").traits["covering"], game.points("rifle-1")) == (space, 3)
    assert game.refuses(choices="rifle-1").rule == "points"


def test_a_corner_can_be_covered_but_not_a_nearer_space_on_the_way_to_it():
    game = Skirmish(marine("rifle-1", "a5"))
    assert "e5" in game.offers("rifle-1 cover")
    assert "not at the limit" in str(game.refuses_order("rifle-1 cover c5"))


def test_a_tower_can_be_covered_however_hopeless_the_shot_but_not_unseen():
    game = Skirmish(marine("rifle-1", "a8"), marine("sarge", "p11"))
    game.order("rifle-1 cover o4 aim-0")  # a parapet 16 spaces off, so 32 with the range doubled
    assert game.unit("rifle-1").traits["covering"] == "o4"
    assert "out of Sarge's sight" in str(game.refuses_order("sarge cover m11"))


@covers("covering-shot")
@pytest.mark.parametrize(("space", "shot"), [("n11", "shooter-1"), ("m11", "warrior-1")])
def test_cover_on_a_tower_catches_the_doorway_or_the_parapet_but_not_both(space, shot):
    game = Skirmish(marine("rifle-1", "m8", covering=space), phase="reinforcements")
    arrivals = [4, MISS, 4, 4] if shot == "shooter-1" else [4, 4, (1, 1), 1, 4]
    game.step(4, dice=[(5, 5), *arrivals])
    assert [e.against for e in game.events if e.type == "dice_rolled" and e.rule == "fire"] == [shot]


def test_cover_fire_cuts_a_bugs_move_short_with_the_aim_that_was_paid_for():
    game = Skirmish(marine("rifle-1", "m8", covering="s8", _aim=2), bug("warrior-1", "u8"), phase="bugs")
    game.run(
        lambda table: move_under_fire(table, game.unit("warrior-1"), ["t8", "s8", "r8"], "runs to"), dice=[(1, 2), 4]
    )
    assert (game.place("warrior-1"), game.unit("warrior-1").fate) == ("s8", "killed")


def test_a_bug_that_lives_carries_on_and_the_next_is_not_fired_at():
    pieces = bug("warrior-1", "t8"), bug("warrior-2", "u8"), bug("shooter-1", "v4")
    game = Skirmish(marine("rifle-1", "m8", covering="s8"), *pieces, phase="bugs")
    game.step(2, choices="warrior-1 move r8 warrior-2 move s8", dice=[MISS])
    assert (game.place("warrior-1"), game.place("warrior-2")) == ("r8", "s8")


def test_a_second_marine_holds_his_fire_if_the_first_kills():
    watchers = marine("rifle-1", "m8", covering="m11"), marine("rifle-2", "n8", covering="m11")
    game = Skirmish(*watchers, phase="reinforcements")
    game.step(2, dice=[(1, 1), 4, HIT, 6])
    assert game.unit("rifle-2").traits["covering"] == "m11"


def test_the_hints_name_each_area_and_give_the_roll_that_it_needs():
    hints = Skirmish(marine("rifle-1", "m8")).asks(choices="rifle-1 cover").hints
    assert (hints["m11"], hints["n11"]) == ("Tower 4's doorway: cannot miss", "Tower 4's parapet: needs 5")
