"""The house base game: set-up, the score, and the umpire's edits."""

import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.engine.umpire import read_edit
from tests.domain.rulesets.st_nazaire.positions import aboard, assault, boat, finish_phase, raid

HISTORY = 60 + 30 + 20 + 20 + 15 + 228 // 4


def edit(game, words):
    game.run(read_edit(game.state, words.split()).make)
    game.run(game.referee.rules.settle)


@covers("set-up")
def test_campbeltown_and_seventeen_craft_carry_nineteen_parties_six_of_them_in_her():
    game = raid(None, turn=0)
    finish_phase(game)
    british = game.state.units_of("british")
    assert sum(unit.place == "approach" for unit in british) == 18
    assert sum("boat" in unit.traits for unit in british) == 19
    assert sum(unit.traits.get("boat") == "campbeltown" for unit in british) == 6
    assert 4 * sum(unit.strength for unit in british) == pytest.approx(611, abs=2)


@covers("victory-points")
def test_each_point_that_reaches_the_open_sea_scores_one():
    game = raid(
        "naval-movement", boat("ml-192", "zone-a", strength=3, _went_in=True), aboard("burn", "ml-192", 2, landed=True)
    )
    game.step(choices="ml-192 sail open-sea")
    assert game.state.vp["british"] == 5
    assert "20 men home" in game.run(game.referee.rules.finish).result


@covers("turning-back")
def test_a_boat_that_never_landed_its_party_brings_men_home_but_no_points():
    game = raid("naval-movement", boat("ml-192", "zone-a"), aboard("burn", "ml-192"))
    game.step(choices="ml-192 sail open-sea")
    assert game.state.vp["british"] == 0
    assert "32 men home" in game.run(game.referee.rules.finish).result


@covers("turning-back")
def test_an_empty_launch_that_goes_straight_home_scores_nothing():
    game = raid("naval-movement", boat("ml-298", "approach"))
    game.step(choices="ml-298 sail open-sea")
    assert game.state.vp["british"] == 0


@pytest.mark.parametrize(("zones", "points"), [("zone-b zone-a", 4), ("zone-a approach", 0)])
def test_a_crew_scores_once_it_has_been_as_far_as_a_landing_place(zones, points):
    game = raid("naval-movement", boat("ml-298", "approach"))
    for zone in (*zones.split(), "open-sea"):
        game.step(choices=f"ml-298 sail {zone}")
        game.state.acted.clear()
    assert game.state.vp["british"] == points


def test_a_party_that_has_been_ashore_scores_in_a_boat_that_turned_back():
    load = aboard("burn", "ml-192"), aboard("roy", "ml-192", 3, landed=True)
    game = raid("naval-movement", boat("ml-192", "zone-a", _went_in=True), *load)
    game.step(choices="ml-192 sail open-sea")
    assert game.state.vp["british"] == 3


def test_campbeltowns_charge_cannot_win_a_caisson_that_the_umpire_has_opened():
    game = raid("end-of-turn", markers={"charge": "set", "caisson": "open"})
    game.step()
    assert game.state.over
    assert game.state.vp["british"] == 0


@covers("charge")
@pytest.mark.parametrize(("die", "points"), [(5, 60), (6, 0)])
def test_campbeltowns_charge_goes_off_after_play(die, points):
    game = raid("end-of-turn", markers={"charge": "set"})
    game.step(dice=[die])
    assert game.state.vp["british"] == points
    assert game.state.ending.objectives[1].met == bool(points)


@covers("daybreak")
def test_after_the_last_turn_all_who_are_not_home_are_captured():
    game = raid("end-of-turn", boat("ml-192", "approach"), aboard("burn", "ml-192"), assault("roy", 204), turn=12)
    game.step(2)
    assert game.state.over
    assert [(c.status, c.men) for c in game.state.casualties.values()] == [("captured", 4)] * 3


@pytest.mark.parametrize(("points", "winner"), [(HISTORY, "german"), (HISTORY + 1, "british")])
def test_the_british_must_beat_the_historical_score(points, winner):
    game = raid("end-of-turn", lambda table: table.score("british", points, "victory-points", "So far"))
    game.step()
    assert game.state.ending.winner == winner


@pytest.mark.parametrize(("points", "winner"), [(HISTORY + 75, "german"), (HISTORY + 76, "british")])
def test_under_the_bombs_the_par_is_75_points_higher(points, winner):
    game = raid(
        "end-of-turn",
        lambda table: table.score("british", points, "victory-points", "So far"),
        scenario="st-nazaire-bombing",
    )
    game.step()
    assert game.state.ending.winner == winner
    assert f"par: {points} points against 277" in game.state.ending.result


def test_the_score_follows_a_target_that_the_umpire_destroys_or_restores():
    game = raid("fire")
    edit(game, "marker pump-house destroyed")
    assert game.state.vp["british"] == 30
    edit(game, "marker pump-house none")
    assert game.state.vp["british"] == 0


@pytest.mark.parametrize(
    ("words", "fate"),
    [
        ("remove ml-192", "lost with its boat"),
        ("change ml-192 strength=0", "lost with its boat"),
        ("move ml-192 open-sea", "on the way home"),
    ],
)
def test_passengers_share_what_the_umpire_does_to_their_boat(words, fate):
    game = raid("fire", boat("ml-192", "zone-b"), aboard("burn", "ml-192"))
    edit(game, words)
    assert game.unit("burn").fate == fate


def test_a_party_that_the_umpire_puts_ashore_has_left_its_boat():
    game = raid("fire", boat("ml-192", "zone-b"), aboard("burn", "ml-192"))
    edit(game, "move burn area-333")
    edit(game, "remove ml-192")
    assert game.unit("burn").in_play
