from collections import Counter

import pytest

from hotwash.adapters.testing.generated import play_out
from hotwash.domain.rulesets.angola.sides import ENEMY, SIDES
from tests.domain.rulesets.coverage import source_rules_unused

pytestmark = pytest.mark.long


def test_every_published_rule_comes_into_play():
    assert source_rules_unused("angola", 100) == []


@pytest.mark.parametrize("options", [(), ("all",)], ids=["none", "all"])
def test_each_side_wins_at_least_one_game_in_five_between_sensible_bots(options):
    wins = Counter(play_out("angola", "sensible", seed, options)[1].ending.winner for seed in range(200))
    assert min(wins[side] for side in SIDES) >= 40, wins


@pytest.mark.parametrize("side", SIDES)
def test_the_sensible_bot_beats_the_random_one_nine_times_in_ten(side):
    seats = {side: "sensible", ENEMY[side]: "random"}
    assert sum(play_out("angola", seats, seed, ("all",))[1].ending.winner == side for seed in range(50)) >= 45
