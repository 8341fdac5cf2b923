from statistics import mean

import pytest

from hotwash.adapters.testing.generated import play_out
from tests.domain.rulesets.coverage import source_rules_unused

both_scenarios = pytest.mark.parametrize("scenario", ["gothic-serpent", "gothic-serpent-crash"])


def share(endings, objective):
    return mean(any(aim.met and aim.text == objective for aim in state.ending.objectives) for state in endings)


def compare(scenario, games):
    sensible, random = ([play_out(scenario, bot, seed)[1] for seed in range(games)] for bot in ("sensible", "random"))
    assert mean(state.vp["us"] for state in sensible) > mean(state.vp["us"] for state in random) + 100
    return sensible


@pytest.mark.slow
@both_scenarios
def test_the_sensible_bot_extracts_prisoners_and_outscores_the_random_one(scenario):
    assert share(compare(scenario, 3), "Extract a prisoner") > 0.5


@pytest.mark.long
@both_scenarios
def test_over_many_games_it_nearly_always_does(scenario):
    assert share(compare(scenario, 200), "Extract a prisoner") > 0.95


@pytest.mark.long
def test_generated_games_use_every_published_rule():
    # The Creed only ever refuses an order, and a bot gives none that is refused.
    assert source_rules_unused("gothic-serpent", 10) == ["creed"]
