from collections import Counter

import pytest

from hotwash.adapters.testing.generated import play_out


def winners(games, bot):
    return Counter(play_out("space-marines", bot, seed)[1].ending.winner for seed in range(games))


def test_in_a_solo_game_the_bugs_are_never_asked_anything():
    games = [play_out("space-marines", {"marines": "sensible"}, seed, ["solo"]) for seed in range(3)]
    assert all(state.over for _, state in games)
    assert any(event.rule == "tactics" for events, _ in games for event in events), "no Shooter ever directed them"


@pytest.mark.long
def test_each_side_wins_at_least_one_game_in_five_between_sensible_bots():
    won = winners(300, "sensible")
    assert min(won["marines"], won["bugs"]) >= 60


@pytest.mark.long
def test_each_sensible_bot_does_better_than_a_random_one():
    even = winners(100, "sensible")
    assert winners(100, {"marines": "random", "bugs": "sensible"})["marines"] < even["marines"]
    assert winners(100, {"marines": "sensible", "bugs": "random"})["bugs"] < even["bugs"]
