"""16.3, the sea assault during a bombing raid."""

import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.st_nazaire.positions import (
    BOMBING,
    aboard,
    assault,
    battery,
    boat,
    moves,
    raid,
    rolls,
    searchlight,
    troop,
)

FALLING = {"air-raid": True}
CAMPBELTOWNS = ("roy", "roderick", "chant", "smalley", "burtinshaw", "purdon")


def bombed(phase, *pieces, markers=FALLING, **settings):
    return raid(phase, *pieces, scenario=BOMBING, markers=markers, **settings)


@covers("detection")
@pytest.mark.parametrize(
    ("turn", "die", "result"),
    [
        (1, 1, "undetected"),
        (2, 1, "detected"),
        (2, 2, "undetected"),
        (4, 3, "detected"),
        (6, 6, "undetected"),
        (7, 6, "detected"),
    ],
)
def test_a_die_under_the_turn_number_detects_the_boats(turn, die, result):
    game = bombed("detection", turn=turn)
    game.step(dice=[die])
    assert game.results("detection") == [result]


@covers("undetected")
def test_an_undetected_turn_goes_straight_to_naval_movement():
    game = bombed("detection", boat("campbeltown", "zone-b"), battery(), searchlight())
    game.step(2, dice=[2])
    assert game.state.phase == "naval-movement"


@covers("detected")
def test_a_detected_turn_goes_on_to_restoration():
    game = bombed("detection")
    game.step(2, dice=[1])
    assert game.state.phase == "restoration"
    assert game.state.markers["detected"]


def test_once_detected_there_is_no_more_rolling():
    game = bombed("detection", markers={"detected": True})
    game.step(2)
    assert game.state.phase == "restoration"


def test_the_historical_raid_has_no_detection_or_bombing():
    assert not {"detection", "bombing"} & set(raid("fire").state.opening.rulebook.phases)


def test_the_scenario_starts_with_bombs_falling():
    game = raid(None, scenario=BOMBING, turn=0)
    game.step()
    assert game.state.markers["air-raid"]


def test_bombs_fall_after_the_commandos_have_moved():
    game = bombed("commando-movement")
    game.step(2)
    assert game.state.phase == "bombing"


@covers("bombing")
@pytest.mark.parametrize(("first", "left"), [(1, 3), (3, 3), (4, 4), (6, 4)])
def test_a_first_die_of_three_or_less_hits_the_party_from_that_boat(first, left):
    game = bombed(
        "bombing", assault("burn", 204, ammo=0, _sailed_in="ml-192"), assault("moss", 204, _sailed_in="ml-267")
    )
    game.step(dice=[(first, 1, 5), 1][: 1 + (first <= 3)])
    assert (game.unit("burn").strength, game.unit("moss").strength) == (left, 4)


@covers("bomb-hit", "bomb-losses")
@pytest.mark.parametrize(("die", "lost"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_a_bomb_costs_half_a_die_rounded_up(die, lost):
    game = bombed("bombing", assault("burn", 204, ammo=0, _sailed_in="ml-192"))
    game.step(dice=[(2, 1, 6), die])
    assert game.casualty("burn").men == lost


@covers("bombing-passenger")
@pytest.mark.parametrize(("die", "party"), list(enumerate(CAMPBELTOWNS, 1)))
def test_another_die_picks_among_campbeltowns_six_from_roy_to_purdon(die, party):
    game = bombed("bombing", *(assault(name, 204, ammo=0, _sailed_in="campbeltown") for name in sorted(CAMPBELTOWNS)))
    game.step(dice=[(1, 1, 2), die, 1])
    assert [casualty.unit for casualty in game.state.casualties.values()] == [party]


@covers("bombing-shared-id")
@pytest.mark.parametrize(("ship", "number", "load"), [("ml-192", (1, 5), 2), ("campbeltown", (1, 1), 7)])
def test_in_any_other_load_each_party_has_one_face_of_the_die(ship, number, load):
    names = (*CAMPBELTOWNS, "newman")[:load]
    game = bombed("bombing", *(assault(name, 204, ammo=0, _sailed_in=ship) for name in names))
    game.step(dice=[(1, *number), load, 1])
    assert rolls(game, "bombing-shared-id")[0].sides == load
    assert [casualty.unit for casualty in game.state.casualties.values()] == [names[-1]]


@covers("bombing-no-effect")
def test_an_eliminated_party_keeps_its_face_of_the_die():
    game = bombed("bombing", *(assault(name, 204, _sailed_in="campbeltown") for name in CAMPBELTOWNS))
    game.run(lambda table, roy: table.remove(roy, "wiped out"), "roy")
    game.step(dice=[(1, 1, 1), 1])
    assert game.results("bombing-no-effect") == ["no-effect"]


@covers("bombing-no-effect")
@pytest.mark.parametrize("number", [(1, 5), (6, 3)], ids=["party afloat", "boat had no party"])
def test_bombs_do_nothing_without_that_party_ashore(number):
    game = bombed("bombing", boat("ml-192", "zone-c"), aboard("burn", "ml-192"), boat("ml-298", "zone-c"))
    game.step(dice=[(1, *number)])
    assert not game.state.casualties


@covers("raid-ends")
@pytest.mark.parametrize(
    ("turn", "dice", "goes_on"), [(2, (1, 1), True), (3, (1, 1), False), (7, (3, 4), True), (7, (3, 3), False)]
)
def test_two_dice_under_the_turn_number_end_the_air_raid(turn, dice, goes_on):
    game = bombed("end-of-turn", assault("roy", 204), turn=turn)
    game.step(dice=[dice])
    assert game.state.markers.flag("air-raid") == goes_on


def test_after_the_air_raid_no_bombs_fall():
    game = bombed("commando-movement", markers={})
    game.step(2)
    assert game.state.phase == "german-activation"


@covers("bombing-confusion")
def test_bombs_take_one_from_the_activation_die():
    game = bombed("german-activation")
    game.step(dice=[2])
    assert game.results("activation") == ["0"]


def test_after_the_air_raid_the_activation_die_is_unmodified():
    game = bombed("german-activation", markers={})
    game.step(dice=[2, (1, 1, 1)], cards=["troops-2"])
    assert game.results("activation") == ["1"]


@covers("bombing-confusion")
def test_bombs_add_one_to_the_movement_die():
    game = bombed("german-movement", troop(216), assault("roy", 366))
    game.step(dice=[6])
    assert rolls(game)[0].modifiers[0][0] == 1
    assert moves(game) == [("stosstrupp-1", "area-214")]


@covers("french-wait")
def test_there_is_no_french_help_while_bombs_fall():
    game = bombed("commando-movement", assault("roy", 428), options=["french-citizens"])
    assert game.refuses(choices="roy help").rule == "french-wait"


@covers("french-wait", "late-partisans")
def test_partisan_chits_wait_for_the_air_raid_to_end():
    game = bombed("german-activation", turn=6, options=["french-citizens"])
    game.step(dice=[1])
    assert "partisans" not in game.state.markers["_cup"]
    game.run(lambda table: table.mark("air-raid", None))
    game.run(game.referee.rules.step, dice=[1])
    assert game.state.markers["_cup"].count("partisans") == 2
