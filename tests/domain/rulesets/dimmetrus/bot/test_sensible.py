from collections import Counter
from functools import cache
from statistics import mean, stdev

import pytest

from hotwash.adapters.testing.generated import play_out
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Chosen
from tests.domain.rulesets.coverage import source_rules_unused

PAIRS = 200


class NeverMoving(Automatic):
    """The sensible bots, except that the insurgents pass on every black card."""

    def choose(self, question, state):
        if (question.side, question.rule) == ("insurgents", "black-numbers"):
            return Chosen("done", "sensible")
        return super().choose(question, state)


@cache
def outcome(seed, answers=Automatic):
    """A game's winner, the insurgents' lead, and how many of them were captured."""
    events, state = play_out("dimmetrus", "sensible", seed, answers=answers)
    captured = sum(event.type == "points_scored" and event.rule == "vp-insurgent-captured" for event in events)
    return state.ending.winner, state.vp["insurgents"] - state.vp["coalition"], captured


@pytest.mark.long
def test_insurgents_who_never_move_do_clearly_worse():
    moving, still = ([outcome(seed, *answers) for seed in range(PAIRS)] for answers in ((), (NeverMoving,)))
    gains = [ours[1] - theirs[1] for ours, theirs in zip(moving, still, strict=True)]
    error = 1.96 * stdev(gains) / PAIRS**0.5
    for games in (moving, still):
        print(Counter(winner for winner, _, _ in games), f"mean lead {mean(lead for _, lead, _ in games):.0f}")
    print(f"Moving gains {mean(gains):.0f} points, give or take {error:.0f}.")
    assert mean(gains) - error > 20, "Moving should be worth more than a building."


@pytest.mark.long
def test_an_insurgent_is_captured_in_a_third_of_games_or_more():
    captured = [outcome(seed)[2] for seed in range(PAIRS)]
    print(f"{sum(captured)} captured, in {sum(map(bool, captured))} games.")
    assert mean(map(bool, captured)) >= 1 / 3


@pytest.mark.long
def test_each_side_wins_one_game_in_five_between_sensible_bots():
    wins = Counter(outcome(seed)[0] for seed in range(400))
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
