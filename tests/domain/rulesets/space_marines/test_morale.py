import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.space_marines.positions import HIT, Skirmish, bug, marine


def start(*pieces, **settings):
    return Skirmish(*pieces, phase="start", **settings)


@covers("morale")
@pytest.mark.parametrize("die", range(1, 7))
@pytest.mark.parametrize("space", ["n8", "o8"])
def test_a_warrior_one_or_two_spaces_off_freaks_a_marine_out_on_one_or_two(space, die):
    game = start(marine("rifle-1", "m8"), bug("warrior-1", space))
    game.step(2, dice=[die, HIT, 6] if die <= 2 else [die])
    assert game.results("morale") == ["freaks-out" if die <= 2 else "holds"]
    assert game.unit("warrior-1").in_play == (die > 2)


@pytest.mark.parametrize("near", [bug("warrior-1", "m7"), bug("shooter-1", "l10"), bug("warrior-1", "n11")])
def test_a_warrior_three_off_or_inside_a_tower_or_a_shooter_forces_no_roll(near):
    game = start(marine("rifle-1", "m10"), near)
    game.step()
    assert game.state.phase_over


def test_freaking_out_is_the_marines_whole_turn():
    game = start(marine("rifle-1", "m8"), bug("warrior-1", "n8"))
    game.step(3, dice=[1, HIT, 1])
    assert game.refuses(choices="rifle-1").rule == "morale"


@pytest.mark.parametrize(("reading", "dice"), [("once", [3]), ("each-warrior", [3, 4, 5])])
def test_the_reading_says_how_often_he_rolls_for_three_warriors(reading, dice):
    pack = bug("warrior-1", "o8"), bug("warrior-2", "n8"), bug("warrior-3", "n9")
    game = start(marine("rifle-1", "m8"), *pack, readings={"morale-rolls": reading})
    game.step(2, dice=dice)
    assert game.results("morale") == ["holds"] * len(dice)


def test_he_fires_at_the_warrior_that_he_failed_against_and_rolls_no_more():
    pack = bug("warrior-1", "o8"), bug("warrior-2", "n8"), bug("warrior-3", "o9")
    game = start(marine("rifle-1", "m8"), *pack, readings={"morale-rolls": "each-warrior"})
    game.step(2, dice=[6, 2, HIT, 6])
    assert list(game.bugs()) == ["warrior-2", "warrior-3"]


@covers("steady")
@pytest.mark.parametrize("steady", [marine("rifle-1", "x8", carrying=True), marine("rifle-1", "y8")])
def test_a_carrier_or_a_marine_in_the_apc_does_not_roll(steady):
    game = start(steady, bug("warrior-1", "w8"), ambassador="x8")
    game.step(2)
    assert (game.results("steady"), game.state.phase_over) == (["no-roll"], True)


def test_a_marine_with_no_ammo_still_loses_his_turn():
    game = start(marine("flamethrower", "m8", ammo=0), bug("warrior-1", "n8"))
    game.step(3, dice=[1])
    assert game.refuses(choices="flamethrower").rule == "morale"
