"""What comes of many generated games."""

from functools import cache
from statistics import mean

import pytest

from hotwash.adapters.testing.generated import play_out, referee_for
from hotwash.domain.rulesets.st_nazaire.victory import men_home
from tests.domain.rulesets.coverage import source_rules_unused

pytestmark = pytest.mark.long

SCENARIOS = ("st-nazaire", "st-nazaire-bombing", "st-nazaire-two-destroyers")


@cache
def endings(scenario, bot, games):
    return [play_out(scenario, bot, seed)[1] for seed in range(games)]


def test_every_source_rule_comes_into_play():
    assert source_rules_unused("st-nazaire", 150, bots=("sensible",)) == []


def test_the_sensible_bot_does_about_as_well_as_the_real_raid():
    games, raid = endings("st-nazaire", "sensible", 200), referee_for("st-nazaire")[1].scenario
    assert mean(men_home(game, raid) for game in games) == pytest.approx(228, rel=0.25)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_sensible_bot_beats_each_scenarios_par_about_half_the_time(scenario):
    assert 0.4 <= mean(game.ending.winner == "british" for game in endings(scenario, "sensible", 200)) <= 0.6


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_sensible_bot_scores_twice_what_the_random_one_does(scenario):
    sensible, random = (
        mean(game.vp["british"] for game in endings(scenario, bot, 40)) for bot in ("sensible", "random")
    )
    assert sensible > 2 * random
