"""A-2 to A-24: the French partisans."""

import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.st_nazaire.positions import (
    assault,
    finish_phase,
    flak,
    moves,
    partisans,
    raid,
    rolls,
    sappers,
    troop,
)

TO_127, TO_428, TO_408 = (1, 1, 1), (6, 3, 1), (6, 6, 6)
ONE_CHIT, TWO_CHITS = 2, 4


def french(phase, *pieces, **settings):
    return raid(phase, *pieces, options=["french-citizens"], **settings)


def drawing(*cup, **settings):
    return french("german-activation", turn=1, markers={"_cup": (*cup, "troops-5", "troops-6")}, **settings)


@covers("partisan-chits")
def test_each_alarm_level_from_two_adds_a_chit():
    counts = []
    for turn in (2, 4, 6, 8):
        game = french("german-activation", turn=turn)
        game.step(dice=[1])
        counts.append((game.state.markers["alarm"], game.state.markers["_cup"].count("partisans")))
    assert counts == [(1, 0), (2, 1), (3, 2), (4, 3)]


def test_a_level_adds_its_chit_only_once():
    game = french("german-activation", turn=4)
    game.step(dice=[1])
    game.run(game.referee.rules.step, dice=[1])
    assert game.state.markers["_cup"].count("partisans") == 1


def test_without_the_option_there_are_no_chits():
    game = raid("german-activation", turn=8)
    game.step(dice=[1])
    assert "partisans" not in game.state.markers["_cup"]


@covers("partisan-placement")
def test_the_chit_is_extra_and_takes_the_first_french_zone_area_rolled():
    game = drawing("partisans", "troops-2", "troops-3")
    game.step(dice=[TWO_CHITS, TO_127, TO_428, 4, TO_408], cards=["partisans", "troops-2", "troops-3"])
    assert [(unit.kind, unit.place, unit.strength) for unit in game.state.units.values()] == [
        ("stosstrupp", "area-127", 2),
        ("partisans", "area-428", 2),
        ("stosstrupp", "area-408", 3),
    ]


def test_with_no_french_zone_roll_the_chit_goes_back_in_the_cup():
    game = drawing("partisans", "troops-2")
    game.step(dice=[ONE_CHIT, TO_127], cards=["partisans", "troops-2"])
    assert not game.state.units_of("french")
    assert "partisans" in game.state.markers["_cup"]


@covers("partisan-strength")
@pytest.mark.parametrize(("die", "strength"), [(2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_strength_is_half_a_die_rounded_down(die, strength):
    game = drawing("partisans", "troops-2")
    game.step(dice=[ONE_CHIT, TO_428, die, TO_127], cards=["partisans", "troops-2"])
    assert game.unit("partisans-1").strength == strength


@covers("partisan-zero")
@pytest.mark.parametrize(("reading", "in_cup"), [("back-in-cup", 1), ("discarded", 0)])
def test_a_one_makes_no_partisans(reading, in_cup):
    game = drawing("partisans", "troops-2", readings={"partisan-zero": reading})
    game.step(dice=[ONE_CHIT, TO_428, 1, TO_127], cards=["partisans", "troops-2"])
    assert game.results("partisan-strength") == ["0"]
    assert not game.state.units_of("french")
    assert game.state.markers["_cup"].count("partisans") == in_cup


@covers("partisan-movement")
@pytest.mark.parametrize("die", [1, 6])
def test_partisans_move_three_towards_the_germans_after_them_whatever_the_die(die):
    # 428 is a single and a double line from 429, and 342 is one factor further.
    game = french("german-movement", partisans(429), troop(112))
    finish_phase(game, dice=[die])
    assert [unit for unit, _ in moves(game)] == ["stosstrupp-1", "partisans-1"]
    assert game.unit("partisans-1").place == "area-428"


@covers("french-zone")
def test_partisans_halt_at_the_edge_of_the_french_zone():
    # Three single lines would take them by 428 and 342 to the lifting bridge, 322.
    game = french("german-movement", partisans(418), flak("red"))
    finish_phase(game)
    assert moves(game) == [("partisans-1", "area-342")]


def test_partisans_that_the_umpire_puts_outside_the_zone_do_not_fire():
    game = french("fire", partisans(332), flak("red"))
    finish_phase(game)
    assert not rolls(game)


@covers("partisan-targets")
@pytest.mark.parametrize(("enemy", "dice"), [(troop(322, 1), [6, 1]), (flak("orange"), [1])], ids=["outside", "a gun"])
def test_partisans_fire_over_the_zones_edge_and_at_guns(enemy, dice):
    game = french("fire", partisans(342), enemy)
    finish_phase(game, dice=dice)
    assert not game.state.units_of("german")


def test_partisans_stop_next_to_a_german_area():
    game = french("german-movement", partisans(418), troop(342), assault("roy", 322))
    finish_phase(game, dice=[1])
    assert moves(game) == [("partisans-1", "area-428")]


def test_partisans_do_not_enter_a_guns_area_either():
    game = french("german-movement", partisans(428), flak("orange"))
    finish_phase(game)
    assert moves(game) == [("partisans-1", "area-342")]


@covers("french-held-areas")
def test_germans_may_enter_a_french_held_area():
    game = french("german-movement", partisans(342), troop(354))
    finish_phase(game, dice=[1])
    assert moves(game) == [("stosstrupp-1", "area-342")]


@covers("partisan-fire")
def test_partisans_fire_after_every_german():
    game = french("fire", partisans(342), troop(322), troop(428, name="stosstrupp-2"))
    finish_phase(game, dice=[6, 6, 2])
    assert [roll.unit for roll in rolls(game)] == ["stosstrupp-1", "stosstrupp-2", "partisans-1"]
    assert game.unit("stosstrupp-1").strength == 2


@covers("british-first")
def test_at_equal_distance_germans_move_towards_the_british():
    game = french("german-movement", partisans(342), troop(354), assault("roy", 369))
    game.step(dice=[6])
    assert moves(game) == [("stosstrupp-1", "area-364")]


def test_nearer_partisans_draw_the_germans_away():
    game = french("german-movement", partisans(342), troop(354), assault("roy", 211))
    game.step(dice=[6])
    assert moves(game) == [("stosstrupp-1", "area-342")]


@covers("british-first")
def test_with_both_in_range_germans_fire_at_the_british():
    game = french("fire", partisans(342, 3), troop(322), sappers("chant", 354, 1))
    game.step(dice=[6])
    assert rolls(game)[0].against == "chant"
