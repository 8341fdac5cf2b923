import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.fire import fire
from hotwash.domain.rulesets.gothic_serpent.react import react
from tests.domain.rulesets.gothic_serpent.positions import NONE, ONE, TWO, clump, position, rangers, rolls, snipers


@covers("react")
def test_no_success_makes_a_us_team_duck_back():
    game = position(rangers(at="hawlwadig-2"), clump(at="hawlwadig-4"))
    game.run(react, "alpha", "clump-1", dice=[NONE])
    assert game.unit("alpha").place == "c2d"


def test_no_success_makes_militia_regroup():
    game = position(rangers(), clump())
    game.run(react, "clump-1", "alpha", dice=[NONE, 3])
    assert game.unit("clump-1").place == "hawlwadig-1"


@pytest.mark.parametrize(("unit", "enemy"), [("alpha", "clump-1"), ("clump-1", "alpha")])
def test_one_success_is_an_immediate_shot(unit, enemy):
    question = position(rangers(), clump()).asks(react, unit, enemy, dice=[ONE])
    assert (question.rule, question.unit, question.against) == ("fire", unit, enemy)


def test_two_successes_give_a_team_a_whole_action_which_provokes_nothing():
    game = position(rangers(), clump(), clump("clump-2", "bakara-e"))
    game.run(react, "alpha", "clump-1", dice=[TWO, ONE], choices="move bakara-d")
    assert game.unit("alpha").place == "bakara-d"


def test_a_reaction_does_not_use_up_the_teams_own_action():
    game = position(rangers(), rangers("bravo"), clump())
    game.run(react, "alpha", "clump-1", dice=[TWO], choices="hold")
    assert "alpha" in game.asks().options


@covers("militia-orders")
def test_militia_given_an_action_fire_if_they_can_and_otherwise_advance():
    assert position(rangers(), clump()).asks(react, "clump-1", "alpha", dice=[TWO]).rule == "fire"
    game = position(rangers(at="c4d", hiding=True), clump())
    game.run(react, "clump-1", "alpha", dice=[TWO])
    assert game.unit("clump-1").place == "hawlwadig-3"


@covers("reactions")
def test_a_unit_reacts_once_in_a_step():
    game = position(rangers(), clump())
    game.run(fire, "alpha", "clump-1", dice=[NONE, ONE, NONE, ONE, NONE])
    assert [roll.unit for roll in rolls(game, "react")] == ["clump-1", "alpha"]
    assert len(rolls(game, "fire")) == 3


def test_a_move_into_sight_lets_each_enemy_react():
    game = position(rangers(at="bakara-d"), clump(), clump("clump-2", "hawlwadig-6"), clump("clump-3", "g7a"))
    game.step(choices="alpha move hawlwadig-4", dice=[ONE, ONE, ONE, ONE, ONE])
    assert [roll.unit for roll in rolls(game, "react")] == ["clump-1", "clump-2"]
    assert not game.state.casualties, "it was running"


def test_a_move_within_sight_provokes_nothing():
    game = position(rangers(), clump())
    game.step(choices="alpha move hawlwadig-5", dice=[ONE])
    assert game.unit("alpha").place == "hawlwadig-5"


def test_reactions_stop_when_the_mover_has_ducked_away():
    game = position(rangers(at="bakara-d"), clump(), clump("clump-2", "hawlwadig-6"))
    game.step(choices="alpha move hawlwadig-4", dice=[ONE, ONE, TWO, TWO])
    assert [roll.unit for roll in rolls(game, "react")] == ["clump-1"]


def test_the_us_players_choose_who_reacts_and_may_decline():
    pieces = rangers("alpha", "bakara-d"), rangers("bravo", "hawlwadig-6"), rangers("charlie", "hawlwadig-7")
    game = position(*pieces, clump(at="c2d"), phase="militia")
    assert game.asks(dice=[TWO, 2]).options == ["bravo", "charlie", "none"]
    game = position(*pieces, clump(at="c2d"), phase="militia")
    game.step(dice=[TWO, 2, TWO], choices="charlie hold none")
    assert [roll.unit for roll in rolls(game, "react")] == ["charlie"]


def test_flying_the_snipers_over_militia_lets_them_react():
    game = position(rangers(), snipers(), clump(at="national-g"))
    assert game.asks(choices="super-62 national-g").rule == "react"
