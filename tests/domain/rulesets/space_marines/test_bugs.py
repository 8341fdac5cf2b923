import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.space_marines.positions import HIT, MISS, Skirmish, bug, charge, marine


def bugs_go(*pieces, **settings):
    return Skirmish(*pieces, phase="bugs", **settings)


def attacked(game):
    return [event.against for event in game.events if event.type == "dice_rolled" and event.rule in ("claws", "fire")]


@covers("instinct", "claws")
def test_an_undirected_warrior_goes_for_a_marine_who_is_closer_than_the_ambassador():
    game = bugs_go(marine("rifle-1", "u8"), marine("sarge", "m8"), bug("warrior-1", "r8"), ambassador="n8")
    game.step(dice=[(2, 2)])
    assert (game.place("warrior-1"), attacked(game), game.results("claws")) == ("t8", ["rifle-1"], ["miss"])


@pytest.mark.parametrize(("damage", "wounds"), [((1, 2), 0), ((2, 2), 1), ((3, 4), 1), ((4, 4), 2), ((5, 6), 2)])
def test_each_four_points_of_damage_wound_a_marine(damage, wounds):
    game = bugs_go(marine("rifle-1", "s8"), bug("warrior-1", "r8"))
    game.step(dice=[(2, 3), damage])
    assert game.wounds("rifle-1") == wounds


def test_a_third_wound_kills_and_the_marine_keeps_one_casualty_record():
    game = bugs_go(marine("rifle-1", "s8"), marine("sarge", "a5"), bug("warrior-1", "r8"), bug("warrior-2", "t8"))
    game.step(2, dice=[HIT, (4, 4), HIT, (2, 2)])
    record = game.casualty("rifle-1")
    assert (game.unit("rifle-1").fate, record.status, record.men, record.hit_by) == ("killed", "dead", 1, "warrior-2")


def test_a_warrior_with_no_point_left_only_closes_in():
    game = bugs_go(marine("rifle-1", "t8"), bug("warrior-1", "m8"))
    game.step()
    assert game.place("warrior-1") == "s8"


@covers("abduction")
def test_a_warrior_seizes_the_nearer_ambassador_for_free_and_makes_for_the_nearest_doorway():
    game = bugs_go(marine("sarge", "a5"), bug("warrior-1", "r8"), ambassador="m8")
    game.step(dice=[1])
    assert game.unit("warrior-1").traits["carrying"]
    assert game.place("warrior-1") == game.place("ambassador") == "m9"


@covers("toss-up")
@pytest.mark.parametrize(("die", "victim"), [(1, "rifle-1"), (2, "rifle-2")])
def test_a_die_decides_between_marines_who_are_equally_near(die, victim):
    game = bugs_go(marine("rifle-1", "q8"), marine("rifle-2", "s8"), bug("warrior-1", "r8"))
    game.step(dice=[die, MISS])
    assert attacked(game) == [victim]


@covers("instinct")
def test_a_marine_who_is_only_as_near_as_the_ambassador_is_passed_over_with_no_die():
    game = bugs_go(marine("sarge", "p8"), bug("warrior-1", "n8"), ambassador="l8")
    game.step()
    assert game.unit("warrior-1").traits["carrying"]
    assert not game.results("toss-up")


def test_a_marine_who_is_only_as_near_as_the_carrier_is_passed_over_with_no_die():
    game = bugs_go(
        marine("rifle-1", "q8"), marine("sarge", "s8", carrying=True), bug("warrior-1", "r8"), ambassador="s8"
    )
    game.step(dice=[MISS])
    assert attacked(game) == ["sarge"]


def test_under_the_rules_of_version_1_a_die_decides_between_a_marine_and_the_ambassador():
    old = {"bugs.ambassador_first": False}
    game = bugs_go(marine("rifle-1", "q8"), bug("warrior-1", "r8"), ambassador="s8", values=old)
    assert game.asks().bands == ((1, "ambassador"), (2, "rifle-1"))


@covers("dropped")
def test_a_warrior_must_kill_the_carrier_before_another_takes_the_ambassador():
    pack = bug("warrior-1", "n8"), bug("warrior-2", "s8")
    game = bugs_go(marine("rifle-1", "m8", carrying=True), marine("sarge", "a5"), *pack, ambassador="m8")
    game.step(dice=[HIT, (6, 6)])
    assert (game.place("warrior-1"), game.place("ambassador")) == ("n8", "m8")
    game.step()
    assert game.unit("warrior-2").traits["carrying"]


def test_the_ambassador_can_be_won_back_from_a_warrior():
    game = Skirmish(marine("rifle-1", "p8"), bug("warrior-1", "r8", carrying=True), ambassador="r8")
    game.order("rifle-1 fire warrior-1 aim-0", dice=[HIT, 6])
    game.order("rifle-1 pick-up")
    assert game.unit("rifle-1").traits["carrying"]


def test_marines_in_the_apc_are_safe_and_ignored():
    game = bugs_go(marine("rifle-1", "y8"), marine("sarge", "t8"), bug("warrior-1", "x8"))
    game.step(dice=[MISS])
    assert attacked(game) == ["sarge"]


def test_a_warrior_inside_a_tower_claws_the_marine_in_its_doorway():
    game = bugs_go(marine("rifle-1", "m11"), bug("warrior-1", "n11"))
    game.step(dice=[MISS])
    assert (game.place("warrior-1"), attacked(game)) == ("n11", ["rifle-1"])


@covers("direction")
def test_with_a_shooter_on_the_board_a_player_can_send_a_warrior_past_the_nearest_marine():
    game = bugs_go(marine("rifle-1", "s8"), marine("sarge", "n8"), bug("warrior-1", "r8"), bug("shooter-1", "v4"))
    game.step(choices="warrior-1 attack sarge", dice=[MISS])
    assert (game.place("warrior-1"), attacked(game)) == ("o8", ["sarge"])
    assert game.asks().options == ["shooter-1", "auto"]


def test_a_shooter_fires_with_its_spare_points_as_aim_or_comes_down_by_the_doorway():
    game = bugs_go(marine("rifle-1", "w11"), bug("shooter-1", "n11"))
    game.step(choices="shooter-1 fire", dice=[(2, 3), 4])
    assert game.wounds("rifle-1") == 1
    game = bugs_go(marine("rifle-1", "w11"), bug("shooter-1", "n11"))
    assert game.asks(choices="shooter-1 move").hints["m10"] == "2 Points"


@covers("tactics")
@pytest.mark.parametrize(("options", "choices"), [((), "auto"), (("solo",), "")])
def test_left_to_themselves_directed_bugs_go_for_the_carrier(options, choices):
    squad = marine("rifle-1", "s8"), marine("sarge", "n8", carrying=True)
    game = bugs_go(*squad, bug("warrior-1", "r8"), bug("shooter-1", "n11"), ambassador="n8", options=options)
    game.step(4 if choices else 3, choices=choices, dice=[(1, 1), 1, MISS])
    assert (attacked(game), game.state.phase_over) == (["sarge", "sarge"], True)


def test_left_to_themselves_they_try_to_disarm_a_charge_and_then_carry_it_to_the_marines():
    pieces = marine("sarge", "f8"), bug("warrior-1", "m12"), bug("shooter-1", "n11"), charge(1, "m11")
    game = bugs_go(*pieces, options=["solo"])
    game.step(2, dice=[2])
    assert game.scenario.board.span(game.state.marked["satchel"].place, "f8") == 3


@pytest.mark.parametrize(("fair_shot", "victim"), [(8, "sarge"), (7, "rifle-1")])
def test_the_scenario_says_how_hard_a_shot_a_shooter_will_take_at_the_carrier(fair_shot, victim):
    squad = marine("rifle-1", "q8"), marine("sarge", "i8", carrying=True)  # 6 off behind rubble, less 2 and 2 aim
    settings = {"ambassador": "i8", "options": ["solo"], "values": {"bugs.fair_shot": fair_shot}}
    game = bugs_go(*squad, bug("shooter-1", "o8"), **settings)
    assert game.asks().against == victim


@covers("getaway")
def test_a_warrior_with_the_ambassador_shuns_a_doorway_that_a_marine_holds():
    game = bugs_go(marine("sarge", "m11"), bug("warrior-1", "m8", carrying=True), ambassador="m8")
    game.step()
    assert game.place("ambassador") == "n4"


@pytest.mark.parametrize("shooters", [(), (bug("shooter-1", "v4"),)])
def test_a_warrior_at_whose_feet_he_was_dropped_takes_him_whether_directed_or_not(shooters):
    game = bugs_go(marine("sarge", "a5"), bug("warrior-1", "m8"), *shooters, ambassador="m8")
    game.step()
    assert (game.results("abduction"), game.place("ambassador")) == (["seized"], "m11")
