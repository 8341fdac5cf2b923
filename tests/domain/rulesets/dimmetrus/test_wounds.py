import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.dimmetrus.melee import melee
from hotwash.domain.rulesets.dimmetrus.wounds import hit
from tests.domain.rulesets.dimmetrus.positions import (
    FIGHTS_ON,
    KILLED,
    LIGHT,
    NO_SAVE,
    SERIOUS,
    insurgent,
    points,
    position,
    soldier,
)


def wound(game, figure, *dice):
    game.run(hit, figure, None, "rifle", dice=dice)


@covers("wound", "kevlar")
@pytest.mark.parametrize(
    ("face", "status"), [(1, "light"), (6, "light"), (7, "serious"), (12, "serious"), (13, "killed")]
)
def test_the_wound_table(face, status):
    game = position(soldier("a", "h21"))
    wound(game, "a", face, 5)
    assert (game.casualty("a").status, game.unit("a").in_play) == (status, status == "light")


def test_kevlar_saves_a_soldier_on_a_six_and_insurgents_have_none():
    game = position(soldier("a", "h21"), insurgent("x", "z21"))
    wound(game, "a", KILLED, 6)
    wound(game, "x", KILLED)
    assert [casualty.unit for casualty in game.state.casualties.values()] == ["x"]


@covers("two-wounds", "third-wound")
def test_two_light_wounds_melee_at_minus_two_and_a_third_is_serious():
    game = position(soldier("a", "h21"), insurgent("x", "i21"))
    for penalty in (-1, -2):
        wound(game, "a", LIGHT, NO_SAVE)
        game.run(melee, "a", "x", dice=[10, 10 + penalty])
        assert game.results("melee")[-1] == "tie"
    wound(game, "a", LIGHT, NO_SAVE)
    assert game.casualty("a").status == "serious"
    assert game.state.vp["insurgents"] == 5


def test_two_light_wounds_stop_a_figure_firing():
    game = position(soldier("a", "h21", _wounds=2), soldier("b", "h20"), insurgent("x", "z21"), card="red-1")
    assert "can only melee" in str(game.refuses(choices="a"))


def test_indoors_the_defenders_cover_counts_against_a_melee():
    game = position(soldier("a", "bakery"), insurgent("x", "bakery"))
    game.run(melee, "a", "x", dice=[16, 10])
    assert game.results("melee")[-1] == "tie"


@covers("vp-soldier-wounded", "vp-soldier-killed", "vp-insurgent-hit")
def test_casualties_score_by_the_lists():
    game = position(soldier("a", "h21"), soldier("b", "h20"), insurgent("x", "z21"), insurgent("y", "z20"))
    wound(game, "a", SERIOUS, NO_SAVE)
    wound(game, "b", KILLED, NO_SAVE)
    wound(game, "x", SERIOUS)
    wound(game, "y", KILLED)
    assert points(game) == [
        ("vp-soldier-wounded", "insurgents", 5),
        ("vp-soldier-killed", "insurgents", 10),
        ("vp-insurgent-hit", "coalition", 5),
        ("vp-insurgent-hit", "coalition", 5),
    ]


@covers("scoring-twice")
@pytest.mark.parametrize(("reading", "coalition", "insurgents"), [("higher-only", 5, 10), ("both", 10, 15)])
def test_the_reading_says_whether_a_wounded_man_scores_again_when_killed(reading, coalition, insurgents):
    game = position(soldier("a", "h21"), insurgent("x", "z21"), readings={"wounded-then-killed": reading})
    wound(game, "a", LIGHT, NO_SAVE)
    wound(game, "a", KILLED, NO_SAVE)
    wound(game, "x", LIGHT, FIGHTS_ON)
    wound(game, "x", KILLED)
    assert game.state.vp == {"coalition": coalition, "insurgents": insurgents}
