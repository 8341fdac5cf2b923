"""A fourth kind of game, written from the manual, is played, disputed and reviewed."""

import pytest

from hotwash.adapters import api
from hotwash.domain.errors import Refused
from tests.domain.rulesets.homebrew.games import NARROW_SEAS

APPROACH = "f1 g6 2 5 move v-1301 d3 move elbe c3 move weser c4 move mtb-31 f3 move mtb-32 e4 v-1301 4"
"""The Germans win the initiative. MTB 32 comes alongside the trawler, whose snap shot misses."""
VOLLEY = "guns v-1301 mtb-31 5 4 1 2 5 6 6 3 3 end-phase"
"""Two hits. The first is not saved, and starts a fire. The second is saved, and the crew's nerve holds."""


@pytest.fixture
def game(tmp_path):
    with api.new(tmp_path / "seas.hotwash", NARROW_SEAS, dice="typed") as game:
        game.do(f"{APPROACH} {VOLLEY}")
        yield game


def unit(game, name):
    return next(unit for unit in game.show()["units"] if unit["id"] == name)


def first_roll(game, rule):
    return next(event["n"] for event in game.log() if (event["type"], event["rule"]) == ("dice_rolled", rule))


def test_a_volley_goes_through_saves_and_criticals_to_one_test_of_nerve(game):
    rolls = [event["rule"] for event in game.log() if event["type"] == "dice_rolled"]
    assert rolls == ["initiative", "initiative", "snap-shot", "guns", "save", "critical", "save", "nerve"]
    assert (unit(game, "mtb-31")["strength"], unit(game, "mtb-31")["traits"]["burning"]) == (2, True)


def test_a_torpedo_goes_only_into_the_bow_arc(game):
    with pytest.raises(Refused, match=r"MTB 31 has no target.*bearing <= 45"):
        game.do("torpedo mtb-31 v-1301 6 6")
    game.do("torpedo mtb-32 v-1301")
    # A hit at range 1 takes 6 to 9 on two dice: 5 + 6 + 5 + 4 ways in 36.
    assert {row["result"]: row["chance"] for row in game.odds()["results"]}["hit"] == pytest.approx(20 / 36)


def test_a_disputed_save_is_explained_corrected_and_ruled_on(game):
    save = first_roll(game, "save")
    assert "the unit loses 1" in game.why(save)["rules"][0]["text"]
    game.dispute(save, "That was a 6.")
    game.correct(save, "6", name="saved")
    assert unit(game.on("saved"), "mtb-31")["strength"] == 3
    lighter = {"tables.save.dice": "d6>=5"}
    assert {finding["rule"] for finding in game.audit(values=lighter)["findings"]} == {"save"}
    game.ruling(1, "It stands, but everyone saves on 5 from now on.", values=lighter)
    game.do("guns mtb-32 weser 6 1")
    assert game.audit()["findings"] == []


@pytest.mark.slow
def test_bots_finish_the_game_and_it_is_audited_and_reported(game, tmp_path):
    status = game.auto()
    assert status["over"] and game.audit()["findings"] == []
    game.report(tmp_path / "seas.html")
    assert status["result"] in (tmp_path / "seas.html").read_text("utf-8")
