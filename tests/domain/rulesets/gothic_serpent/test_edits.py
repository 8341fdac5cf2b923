import pytest

from hotwash.domain.engine.umpire import read_edit
from hotwash.domain.rulesets.gothic_serpent.edits import settle
from tests.domain.rulesets.gothic_serpent.positions import (
    casualty,
    humvee,
    position,
    rangers,
)


def edit(game, words):
    game.run(read_edit(game.state, words.split()).make)
    game.run(settle)


def test_the_score_follows_the_umpires_changes_to_a_casualty():
    game, scores = position(rangers()), []
    for words in (
        "alpha stable",
        "alpha-casualty-1 dead",
        "alpha-casualty-1 dead fate=left",
        "alpha-casualty-1 patched-up",
    ):
        edit(game, f"casualty {words}")
        scores.append(game.state.vp["us"])
    assert scores == [-1, -3, -3 - 4, 0]


@pytest.mark.parametrize("words", ["remove alpha", "change alpha strength=0"])
def test_a_team_that_the_umpire_takes_away_leaves_its_casualty_lying(words):
    game = position(rangers(), casualty("alpha"))
    edit(game, words)
    assert (game.casualty("alpha").carrier, game.casualty("alpha").place) == (None, "hawlwadig-4")


def test_a_rider_whom_the_umpire_moves_is_on_foot():
    game = position(humvee(), rangers(aboard="convoy"))
    edit(game, "move alpha c4b")
    assert "aboard" not in game.unit("alpha").traits
