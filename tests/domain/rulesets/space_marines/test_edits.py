import pytest

from tests.domain.rulesets.space_marines.skirmish import Skirmish, marine


def carrying():
    return Skirmish(marine("rifle-1", "m8", carrying=True), marine("sarge", "a5"), ambassador="m8")


def test_the_ambassador_goes_with_a_carrier_that_the_umpire_moves():
    game = carrying()
    game.edit("move rifle-1 r8")
    assert game.place("ambassador") == "r8"


def test_moving_the_ambassador_away_frees_his_carrier():
    game = carrying()
    game.edit("move ambassador r8")
    assert "carrying" not in game.unit("rifle-1").traits


@pytest.mark.parametrize("edit", ["casualty rifle-1 dead", "change rifle-1 wounds=3", "change rifle-1 strength=0"])
def test_a_marine_whom_the_umpire_kills_leaves_the_board_and_scores(edit):
    game = carrying()
    game.edit(edit)
    assert (game.unit("rifle-1").fate, game.state.vp["bugs"], game.place("ambassador")) == ("killed", 1, "m8")


def test_a_marine_whom_the_umpire_wounds_loses_a_point():
    game = carrying()
    game.edit("casualty rifle-1 wounded")
    assert game.points("rifle-1") == 5


@pytest.mark.parametrize(("edit", "winner"), [("move rifle-1 y8", "marines"), ("remove ambassador", None)])
def test_an_edit_that_decides_the_game_ends_it(edit, winner):
    game = carrying()
    game.edit(edit)
    assert game.state.ending.winner == winner
