import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.space_marines.positions import HIT, MISS, Skirmish, bug, marine


def shot(firer, target, dice, aim=0, **settings):
    game = Skirmish(marine("rifle-1", firer), bug("warrior-1", target), **settings)
    game.order(f"rifle-1 fire warrior-1 aim-{aim}", dice=dice)
    return game


def assert_needs(need, firer, target, **settings):
    def two_dice(total):
        return total // 2, total - total // 2

    assert shot(firer, target, [two_dice(need - 1)], **settings).results("fire") == ["miss"]
    assert shot(firer, target, [two_dice(need), 1], **settings).results("fire") == ["hit"]


@covers("fire")
@pytest.mark.parametrize(("aim", "need"), [(0, 7), (1, 6), (3, 4)])
def test_a_shot_must_reach_the_range_less_the_bonus_and_aim(aim, need):
    assert_needs(need, "m8", "u8", aim=aim)


@pytest.mark.parametrize(("firer", "target"), [("h8", "l8"), ("j8", "n8"), ("e7", "i7"), ("g7", "k7")])
@pytest.mark.parametrize(("reading", "need"), [("whole-range", 7), ("that-space", 4)])
def test_rubble_or_a_wall_at_or_before_the_target_doubles_a_range_of_four(firer, target, reading, need):
    assert_needs(need, firer, target, readings={"doubled-range": reading})


@pytest.mark.parametrize(("reading", "need"), [("whole-range", 7), ("that-space", 5)])
def test_two_spaces_of_cover_double_the_whole_range_only_once(reading, need):
    assert_needs(need, "b8", "f8", readings={"doubled-range": reading})


def test_the_firers_own_cover_does_not_hinder_him():
    assert_needs(4, "l8", "q8")


@covers("damage")
@pytest.mark.parametrize(("firer", "target", "kills"), [("m8", "o8", 4), ("j8", "l8", 5), ("g7", "i7", 6)])
def test_rubble_takes_one_off_damage_and_a_wall_two(firer, target, kills):
    assert shot(firer, target, [HIT, kills - 1]).unit("warrior-1").in_play
    game = shot(firer, target, [HIT, kills])
    assert game.unit("warrior-1").fate == "killed"
    assert (game.casualty("warrior-1").status, game.casualty("warrior-1").hit_by) == ("dead", "rifle-1")
    assert game.casualty("warrior-1").place is None


@pytest.mark.parametrize(("dice", "fate"), [([(2, 2)], None), ([(2, 3), 4], None), ([(2, 3), 5], "killed")])
def test_a_parapet_is_a_wall(dice, fate):
    game = Skirmish(marine("rifle-1", "q11"), bug("shooter-1", "n11"))
    game.order("rifle-1 fire shooter-1 aim-0", dice=dice)
    assert game.unit("shooter-1").fate == fate


@covers("sight", "enclosures", "inside", "dropped")
def test_a_target_that_cannot_be_hit_is_refused_with_the_reason():
    hidden = bug("warrior-1", "e2"), bug("warrior-2", "j2"), bug("warrior-3", "g3"), bug("warrior-4", "n8")
    game = Skirmish(marine("rifle-1", "a5"), bug("warrior-5", "b5"), bug("warrior-6", "c5"), *hidden)
    assert game.refuses_order("rifle-1 fire warrior-1").rule == "enclosures"
    assert game.refuses_order("rifle-1 fire warrior-3").rule == "inside"
    assert game.refuses_order("rifle-1 fire ambassador").rule == "dropped"
    assert "doubled by" in str(game.refuses_order("rifle-1 fire warrior-4"))
    game = Skirmish(marine("rifle-1", "f3"), bug("warrior-1", "i3"), bug("warrior-2", "e3"), bug("warrior-3", "f2"))
    assert game.refuses_order("rifle-1 fire warrior-1").rule == "sight"


def test_a_marine_pays_for_shot_and_aim_and_may_then_move_but_not_fire_again():
    game = shot("m8", "u8", [MISS], aim=2)
    assert game.points("rifle-1") == 3
    assert game.offers("rifle-1") == ["move", "hold"]
    assert game.refuses_order("rifle-1 fire").rule == "points"


@pytest.mark.parametrize(("left", "most"), [(6, 3), (2.5, 1)])
def test_aim_is_limited_by_points_and_by_the_scenario(left, most):
    game = Skirmish(marine("rifle-1", "m8", _points=left), bug("warrior-1", "o8"))
    assert game.offers("rifle-1 fire warrior-1") == [f"aim-{n}" for n in range(most + 1)]


@pytest.mark.parametrize(
    ("unit", "total", "dice", "left"),
    [("sarge", 3, 1, 6), ("smartgunner", 5, 2, 4), ("sniper", 9, 2, 3), ("flamethrower", 4, 3, 5)],
)
def test_the_specialists_have_their_own_bonus_damage_and_cost(unit, total, dice, left):
    game = Skirmish(marine(unit, "m8", ammo=5), bug("warrior-1", "n8"))
    game.order(f"{unit} fire warrior-1 aim-0", dice=[(1, 1), (1,) * dice])
    roll = next(event for event in game.events if event.type == "dice_rolled")
    assert (2 + sum(value for value, _ in roll.modifiers), game.points(unit)) == (total, left)


def test_the_flamethrower_burns_a_token_a_shot_and_reaches_four_spaces():
    game = Skirmish(marine("flamethrower", "m8", ammo=1), bug("warrior-1", "q8"), bug("warrior-2", "r8"))
    game.order("flamethrower fire", dice=[MISS, (1, 1, 1)])
    assert [event.against for event in game.events if event.type == "dice_rolled"] == ["warrior-1"] * 2
    assert game.unit("flamethrower").traits["ammo"] == 0
    game = Skirmish(marine("flamethrower", "m8", ammo=0), bug("warrior-1", "n8"))
    assert "no ammo" in str(game.refuses_order("flamethrower fire"))


@covers("apc-rifle")
@pytest.mark.parametrize(("dice", "result"), [([MISS, 4], "killed"), ([MISS, 3], None)])
def test_the_apcs_rifle_needs_the_range_less_ten_does_one_die_and_costs_nothing(dice, result):
    game = Skirmish(marine("sniper", "y8"), bug("warrior-1", "m8"))
    game.order("sniper fire", dice=dice)
    assert (game.results("apc-rifle"), game.unit("warrior-1").fate, game.points("sniper")) == (["hit"], result, 6)


@pytest.mark.parametrize(("dice", "result"), [([(1, 2)], "miss"), ([(2, 2), 1], "hit")])
def test_the_apcs_rifle_needs_four_at_a_range_of_fourteen(dice, result):
    game = Skirmish(marine("sniper", "y8"), bug("warrior-1", "l8"), readings={"doubled-range": "that-space"})
    game.order("sniper fire", dice=dice)
    assert game.results("apc-rifle") == [result]


def test_the_apcs_rifle_takes_no_aim_and_fires_once_a_turn_and_never_by_itself():
    game = Skirmish(marine("sniper", "y8"), marine("sarge", "y8"), bug("warrior-1", "m8"))
    assert "apc" not in game.asks().options
    game.order("sniper fire", dice=[MISS, 1])
    assert [(e.choice, e.by) for e in game.events if e.type == "choice_made"][-1] == ("aim-0", "rule")
    assert game.refuses_order("sarge fire").rule == "inside"


@pytest.mark.parametrize(("dice", "result"), [([18], "miss"), ([19, 1], "hit")])
def test_an_owner_can_change_the_dice_that_attacks_roll(dice, result):
    game = shot("h8", "r8", dice, values={"to_hit.dice": 1, "to_hit.sides": 20})  # range 10, doubled by rubble
    assert game.results("fire") == [result]


def test_the_hints_say_when_a_shot_is_hopeless_without_more_aim():
    game = Skirmish(marine("rifle-1", "k8"), bug("warrior-1", "r8"))
    hints = game.asks(choices="rifle-1 fire warrior-1").hints
    assert (hints["aim-0"], hints["aim-1"]) == ("cannot hit (13)", "needs 12")
