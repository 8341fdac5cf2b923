import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.fire import fire
from tests.domain.rulesets.gothic_serpent.positions import (
    NONE,
    ONE,
    TWO,
    clump,
    humvee,
    position,
    rangers,
    rolls,
    technical,
)


@covers("fire", "duck-back")
def test_a_miss_with_an_m60_makes_the_target_duck_back_into_the_nearest_building():
    game = position(rangers(weapon="m60"), clump())
    game.run(fire, "alpha", "clump-1", dice=[NONE])
    assert (game.unit("clump-1").place, game.unit("clump-1").strength) == ("c2d", 4)


@pytest.mark.parametrize("weapon", ["rifles", "saw", "law", "sniper-rifle", "rpg"])
def test_any_other_miss_lets_the_target_react(weapon):
    question = position(rangers(weapon=weapon), clump()).asks(fire, "alpha", "clump-1", dice=[NONE])
    assert (question.rule, question.unit) == ("react", "clump-1")


@pytest.mark.parametrize(
    ("weapon", "hits", "ducks"),
    [
        ("rifles", False, False),
        ("saw", False, True),
        ("m60", True, True),
        ("sniper-rifle", True, True),
        ("law", True, True),
        ("rpg", True, True),
    ],
)
def test_one_success_against_cover_depends_on_the_weapon(weapon, hits, ducks):
    game = position(rangers(weapon=weapon), clump(at="c4b"))
    game.run(fire, "alpha", "clump-1", dice=[ONE])
    target = game.unit("clump-1")
    assert (target.strength, target.traits.flag("hiding"), target.place) == (3 if hits else 4, ducks, "c4b")


@pytest.mark.parametrize(("weapon", "ends_at"), [("rifles", "hawlwadig-2"), ("saw", "c2d")])
def test_one_success_in_the_open_always_hits(weapon, ends_at):
    game = position(rangers(weapon=weapon), clump())
    game.run(fire, "alpha", "clump-1", dice=[ONE])
    assert (game.unit("clump-1").strength, game.unit("clump-1").place) == (3, ends_at)


@pytest.mark.parametrize(
    ("reading", "at", "men"),
    [("protects", "hawlwadig-2", 4), ("protects", "c4b", 4), ("exposes", "hawlwadig-2", 3), ("exposes", "c4b", 3)],
)
def test_running_protects_or_exposes_as_it_is_read(reading, at, men):
    game = position(rangers(), clump(at=at, running=True), readings={"running": reading})
    game.run(fire, "alpha", "clump-1", dice=[ONE])
    assert game.unit("clump-1").strength == men


@covers("brown-out")
def test_on_turn_one_everyone_counts_as_in_cover():
    game = position(rangers(), clump(), turn=1)
    game.run(fire, "alpha", "clump-1", dice=[ONE])
    game.run(fire, "clump-1", "alpha", dice=[ONE])
    assert not game.state.casualties


@pytest.mark.parametrize(("target", "weapon"), [(clump, "m60"), (technical, "m60"), (technical, "law")])
def test_two_successes_wipe_out_anything_with_an_m60_and_a_technical_with_a_law(target, weapon):
    game = position(rangers(weapon=weapon), target("target"))
    game.run(fire, "alpha", "target", dice=[TWO])
    assert (game.unit("target").fate, game.casualty("target").men) == ("wiped out", 4)


@covers("regroup", "tie-break")
@pytest.mark.parametrize(("target", "weapon"), [(clump, "law"), (clump, "rifles"), (technical, "saw")])
def test_two_successes_otherwise_hit_one_militiaman_and_the_rest_regroup_a_block_back(target, weapon):
    game = position(rangers(weapon=weapon), target("target"))
    game.run(fire, "alpha", "target", dice=[TWO, 3])
    assert [row for _, row in rolls(game, "tie-break")[0].bands] == ["forces-c", "forces-d", "hawlwadig-1"]
    assert (game.unit("target").strength, game.unit("target").place) == (3, "hawlwadig-1")


def test_two_successes_hit_a_us_team_even_in_cover_and_it_ducks_back():
    game = position(rangers(at="c2d"), clump(weapon="rpg"))
    game.run(fire, "clump-1", "alpha", dice=[TWO, ONE])
    assert (game.casualty("alpha").hit_by, game.casualty("alpha").weapon) == ("clump-1", "RPG")
    assert game.unit("alpha").traits.flag("hiding")


@pytest.mark.parametrize(("reading", "hit"), [("rpg", 1), ("m60", 5)])
def test_a_technical_fires_as_the_weapon_that_it_is_read_to_have(reading, hit):
    game = position(rangers(), technical(), readings={"technical-weapon": reading})
    game.run(fire, "technical-1", "alpha", dice=[TWO, *[ONE] * hit])
    assert len(game.casualties("alpha")) == hit


def test_the_targets_on_offer_are_described():
    question = position(rangers(), rangers("bravo"), clump(men=1), clump("clump-2")).asks(choices="alpha fire")
    assert question.hints == {"clump-1": "1 man at Hawlwadig Road 2", "clump-2": "4 men at Hawlwadig Road 2"}


@pytest.mark.parametrize("target", [humvee("target"), rangers("target", aboard="convoy")])
def test_the_convoy_is_cover(target):
    game = position(humvee(), target, clump())
    game.run(fire, "clump-1", "target", dice=[ONE])
    assert not game.state.casualties
