import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.melee import melee
from tests.domain.rulesets.gothic_serpent.positions import NONE, ONE, TWO, clump, humvee, position, rangers


def brawl(ours=5, theirs=4, **readings):
    readings = {name.replace("_", "-"): value for name, value in readings.items()}
    return position(rangers(men=ours), clump(at="hawlwadig-4", men=theirs), readings=readings)


def strengths(game):
    return game.unit("alpha").strength, game.unit("clump-1").strength


@covers("melee")
def test_no_success_costs_the_attacker_a_man():
    game = brawl()
    game.step(choices="alpha melee clump-1", dice=[NONE, ONE])
    assert strengths(game) == (4, 4)
    assert game.casualty("alpha").hit_by == "clump-1"


@pytest.mark.parametrize(("reading", "medic", "left"), [("target", [], (5, 3)), ("attacker", [ONE], (4, 4))])
def test_one_success_with_greater_numbers_fells_a_man_of_the_side_that_the_reading_names(reading, medic, left):
    game = brawl(melee_casualty=reading)
    game.run(melee, "alpha", "clump-1", dice=[ONE, *medic])
    assert strengths(game) == left


@pytest.mark.parametrize("ours", [3, 4])
def test_one_success_without_greater_numbers_does_nothing(ours):
    game = brawl(ours)
    game.run(melee, "alpha", "clump-1", dice=[ONE])
    assert strengths(game) == (ours, 4)


def test_two_successes_fell_a_man_and_the_attacker_retreats_a_block():
    game = brawl(2)
    game.run(melee, "alpha", "clump-1", dice=[TWO], choices="olympic-c")
    assert strengths(game) == (2, 3)
    assert (game.unit("alpha").place, game.unit("clump-1").place) == ("olympic-c", "hawlwadig-4")


def test_under_the_other_reading_the_target_retreats():
    game = brawl(melee_retreat="target")
    game.run(melee, "alpha", "clump-1", dice=[TWO, 1])
    assert (game.unit("alpha").place, game.unit("clump-1").place) == ("hawlwadig-4", "bakara-c")


def test_the_convoy_does_not_retreat():
    game = position(humvee(), clump(at="hawlwadig-4"), readings={"melee-retreat": "target"})
    game.run(melee, "clump-1", "humvee-1", dice=[TWO, TWO])
    assert game.unit("humvee-1").place == "hawlwadig-4"


@covers("contact")
def test_only_an_enemy_in_the_same_place_can_be_attacked():
    game = position(rangers(), clump(), clump("clump-2", "hawlwadig-4"), clump("clump-3", "hawlwadig-4"))
    assert game.refuses(choices="alpha melee clump-1").rule == "contact"
