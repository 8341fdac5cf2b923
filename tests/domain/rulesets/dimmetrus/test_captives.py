import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.dimmetrus.victory import finish
from hotwash.domain.rulesets.dimmetrus.wounds import hit
from tests.domain.rulesets.dimmetrus.positions import (
    KILLED,
    NO_SAVE,
    SERIOUS,
    civilian,
    insurgent,
    places,
    points,
    position,
    soldier,
)


def fallen(*pieces):
    game = position(soldier("a", "h21"), insurgent("x", "l21"), *pieces)
    game.run(hit, "a", None, "rifle", dice=[SERIOUS, NO_SAVE])
    return game


def next_card(game):
    game.run(lambda table: table.mark("_acted", None))


@covers("capture", "leaving", "vp-soldier-captured")
def test_a_captured_soldier_scores_twenty_only_once_he_is_off_the_board():
    game = fallen()
    game.step(choices="x capture", dice=[1])
    assert (game.casualty("a").status, game.casualty("a").carrier) == ("captured", "x")
    assert game.state.vp["insurgents"] == 5
    next_card(game)
    game.step(choices="x move off-board", dice=[1])
    assert points(game)[-1] == ("vp-soldier-captured", "insurgents", 20)


def test_a_guarded_man_cannot_be_captured():
    assert fallen(soldier("b", "e21", black=2)).refuses(choices="x capture", dice=[1]).rule == "capture"


def test_a_prisoner_is_dropped_where_his_captor_falls():
    game = fallen()
    game.step(choices="x capture", dice=[1])
    next_card(game)
    game.step(choices="x move n21", dice=[1])
    game.run(hit, "x", None, "rifle", dice=[KILLED])
    assert (game.casualty("a").status, game.casualty("a").place) == ("serious", "n21")


def test_an_insurgent_who_falls_short_of_the_edge_is_still_on_the_board():
    game = position(insurgent("x", "i21"))
    game.step(choices="x move off-board", dice=[1])
    assert (game.unit("x").in_play, game.unit("x").place) == (True, "b21")


@covers("captives")
def test_captive_civilians_go_with_their_guard_and_not_alone():
    game = position(insurgent("x", "bakery", hidden=True), civilian("c", "bakery", hidden=True))
    assert game.refuses(choices="c").rule == "captives"
    game.step(choices="x move teahouse", dice=[2])
    assert places(game, "x", "c") == ["teahouse", "teahouse"]


def test_they_stay_while_another_guard_does():
    game = position(insurgent("x", "bakery"), insurgent("y", "bakery", black=2), civilian("c", "bakery"))
    game.step(choices="x move teahouse", dice=[2])
    assert game.unit("c").place == "bakery"


def test_the_insurgent_player_moves_civilians_who_have_no_guard():
    game = position(civilian("c", "bakery", hidden=True))
    game.step(choices="c move teahouse", dice=[2])
    assert game.unit("c").place == "teahouse"


@covers("control")
@pytest.mark.parametrize("hidden", [False, True])
def test_a_civilian_taken_off_the_board_counts_as_controlled_at_the_end(hidden):
    game = position(insurgent("x", "c21", hidden=hidden), civilian("c", "c21", hidden=hidden))
    game.step(choices="x move off-board", dice=[1])
    assert points(game) == []
    game.run(finish)
    assert points(game) == [("vp-civilian-controlled", "insurgents", 5)]


@covers("vp-building-held", "vp-civilian-controlled", "winner")
def test_at_the_end_buildings_with_an_insurgent_and_guarded_civilians_score_five_each():
    held = insurgent("x", "villa-roof", hidden=True), insurgent("y", "villa"), civilian("c", "villa", hidden=True)
    game = position(*held, civilian("alone", "mill"), insurgent("outside", "h21"))
    verdict = game.run(finish)
    assert points(game) == [("vp-building-held", "insurgents", 5), ("vp-civilian-controlled", "insurgents", 5)]
    assert verdict.winner == "insurgents"
    assert [objective.met for objective in verdict.objectives] == [False, False, True, False]


@pytest.mark.parametrize(("score", "winner"), [(6, "coalition"), (5, None), (4, "insurgents")])
def test_the_higher_score_wins(score, winner):
    game = position(insurgent("x", "mill"), lambda table: table.score("coalition", score, None, "Earlier"))
    assert game.run(finish).winner == winner
