"""The benchmark's own methods, on the wager, where each target must be met."""

import pytest

from benchmarks import review as targets
from benchmarks import review_games
from hotwash.adapters.testing import generated
from hotwash.domain.engine.referee import Referee
from hotwash.domain.scenarios import loading
from hotwash.replays.whatif.runner import Runner
from tests.replays.review.games import bot_folds_when
from tests.replays.whatif import wager


@pytest.fixture(autouse=True)
def the_wager(monkeypatch, wagering):
    def referee_for(*_):
        return (opening := loading.opening(wager.scenario())), Referee(opening)

    monkeypatch.setattr(generated, "referee_for", referee_for)
    monkeypatch.setattr(review_games, "referee_for", referee_for)


@pytest.mark.long
@pytest.mark.parametrize("measure", [targets.blunders, targets.slips])
def test_planted_mistakes_are_found_and_hold(measure):
    assert [result.row() for result in measure("wager", 3, targets.Bench(Runner())) if not result.met] == []


def test_luck_that_is_half_of_each_result_explains_three_quarters_of_the_variance(monkeypatch):
    monkeypatch.setattr(targets, "_luck", lambda scenario, seed, runner: (2 * (seed - 5_006), seed - 5_006))
    share, mean = targets.luck("wager", 11, targets.Bench(Runner()))
    assert (share.ours, share.peer, share.met, mean.met) == ("75.0%", "75% to 75%", True, True)


@pytest.mark.long
def test_luck_explains_a_bot_game_and_averages_zero(monkeypatch):
    """The storm is left out, as it is too rare to average out in a few games."""
    monkeypatch.setattr(wager, "STORM_TURN", 0)
    monkeypatch.setattr(targets, "BUDGET", 200)
    assert [result.row() for result in targets.luck("wager", 12, targets.Bench(Runner())) if not result.met] == []


@pytest.mark.long
def test_strong_is_clearly_better_than_a_bot_that_blunders(monkeypatch):
    bot_folds_when(monkeypatch, lambda view: view.turn == 10)
    blue, red = targets.strong("wager", 8, targets.Bench(Runner()))
    assert (blue.met, red.met) == (True, False)
