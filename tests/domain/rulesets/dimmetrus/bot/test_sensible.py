from collections import Counter

import pytest

from hotwash.adapters.testing.generated import play_out
from tests.domain.rulesets.coverage import source_rules_unused


def winners(bot, games):
    return Counter(play_out("dimmetrus", bot, seed)[1].ending.winner for seed in range(games))


@pytest.mark.long
def test_each_side_wins_one_game_in_five_between_sensible_bots():
    wins = winners("sensible", 400)
    assert min(wins["coalition"], wins["insurgents"]) >= 80, wins


@pytest.mark.long
def test_each_sensible_bot_does_better_than_a_random_one_in_its_seat():
    def margin(coalition, insurgents):
        seats = {"coalition": coalition, "insurgents": insurgents}
        scores = [play_out("dimmetrus", seats, seed)[1].vp for seed in range(60)]
        return sum(vp["coalition"] - vp["insurgents"] for vp in scores)

    assert margin("random", "sensible") < margin("sensible", "sensible") < margin("sensible", "random")


@pytest.mark.long
def test_every_published_rule_comes_up_in_play():
    # These only ever forbid, so they are cited by refusals, and bots give no illegal orders.
    assert source_rules_unused("dimmetrus", 60) == ["blast-indoors", "hidden-movement", "vehicles"]
