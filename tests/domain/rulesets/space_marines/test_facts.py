"""A result states the facts that decided it."""

from tests.domain.rulesets.sentences import said
from tests.domain.rulesets.space_marines.positions import HIT, MISS, Skirmish, bug, marine


def test_a_shot_states_the_range_that_the_target_is_in_the_open_and_what_kills_it():
    game = Skirmish(marine("rifle-1", "m8"), bug("warrior-1", "r8"))
    game.order("rifle-1 fire warrior-1 aim-1", dice=[HIT, 3])
    assert said(game, "fire") == "Warrior 1 is at range 5 and in the open, so the dice need 3 or more: a hit."
    assert "toughness 4 and has taken 0 of 1 wounds, so it takes 4 to kill" in said(game, "damage")


def test_a_shot_names_the_space_that_gives_cover():
    game = Skirmish(marine("rifle-1", "j8"), bug("warrior-1", "n8"))
    game.order("rifle-1 fire warrior-1 aim-0", dice=[MISS])
    assert "range 4 and covered by the rubble at l8, so the dice need 7 or more: a miss." in said(game, "fire")


def test_a_warriors_attack_says_why_this_marine():
    game = Skirmish(marine("rifle-1", "s8"), bug("warrior-1", "r8"), ambassador="n8", phase="bugs")
    game.step(dice=[MISS])
    assert "the nearest Marine, 1 Point away to the Ambassador's 4" in said(game, "claws")
