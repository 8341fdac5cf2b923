import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.dimmetrus.positions import (
    HIT,
    KILLED,
    NO_SAVE,
    assault,
    insurgent,
    points,
    position,
    rolled,
    soldier,
)

CLEARED = {"cleared-bakery": True, "_taken": ("bakery",)}


def test_insurgents_cannot_move_back_into_a_cleared_building():
    game = position(insurgent("x", "h21"), markers={"cleared-teahouse": True})
    assert game.refuses(choices="x move teahouse-upper", dice=[12]).rule == "clearing"
    game = position(insurgent("x", "h21"), markers=CLEARED)
    game.step(choices="x move bakery", dice=[12])
    assert game.unit("x").place == "h23"


@covers("recapture", "counter-attack", "vp-building-recaptured")
@pytest.mark.parametrize("reading", ["only-if-garrisoned", "any-taken"])
def test_a_building_with_soldiers_in_it_can_be_recaptured_for_fifteen_points(reading):
    figures = soldier("a", "bakery", black=2), insurgent("x", "h23")
    game = position(*figures, markers=CLEARED, readings={"recapture": reading})
    assault(game, "x assault bakery north-door ak", [1, 1, 20, HIT, KILLED, NO_SAVE])
    assert points(game)[-1] == ("vp-building-recaptured", "insurgents", 15)
    assert "cleared-bakery" not in game.state.markers


def test_an_empty_one_can_be_recaptured_only_by_the_other_reading():
    assert "assault" not in position(insurgent("x", "h23"), markers=CLEARED).asks(choices="x", dice=[1]).options
    game = position(insurgent("x", "h23"), markers=CLEARED, readings={"recapture": "any-taken"})
    assault(game, "x assault bakery north-door", [1])
    assert points(game) == [("vp-building-recaptured", "insurgents", 15)]


def test_the_refusal_cites_the_rule():
    game = position(insurgent("x", "h23"), markers=CLEARED)
    assert game.refuses(choices="x assault", dice=[1]).rule == "recapture"


def test_a_building_that_was_never_cleared_is_not_recaptured():
    game = position(soldier("a", "bakery", black=2), insurgent("x", "h23"))
    assault(game, "x assault bakery north-door ak", [1, 1, 20, HIT, KILLED, NO_SAVE])
    assert points(game) == [("vp-soldier-killed", "insurgents", 10)]


@covers("scoring-once")
def test_a_building_taken_for_the_second_time_scores_nothing():
    game = position(soldier("a", "h23"), rolled("bakery"), markers={"_taken": ("bakery",)})
    assault(game, "a assault bakery north-door", [1])
    assert (game.results("clearing"), points(game)) == (["cleared"], [])
