"""What-ifs, held to a game whose answers are known."""

import statistics
import tracemalloc
from threading import Event

import pytest

from hotwash.domain.errors import Refused
from hotwash.replays.disputes import chances
from hotwash.replays.disputes.audit import audit
from hotwash.replays.play import answering
from hotwash.replays.play.players import Player
from hotwash.replays.whatif import players
from hotwash.replays.whatif.alternatives import save_run, whatif
from hotwash.replays.whatif.balance import balance
from hotwash.replays.whatif.runner import Runner
from tests.replays.whatif import wager

pytestmark = pytest.mark.usefixtures("wagering")

LAST_TURN = "safe " * 5 + "2 " + "safe " * 4
"""Blue has 27, the storm has passed, and one bet is left."""


def at_end(words, *arguments, **settings):
    line = wager.game(words).line()
    return whatif(line, len(line), *arguments, **settings)


def covers(estimate, truth):
    return estimate["low"] <= truth <= estimate["high"]


def numbers(found):
    return {key: value for key, value in found.items() if key != "seconds"}


def test_at_another_sides_question_a_what_if_says_whose_order_is_tried():
    assert at_end("", [], 2, "blue")["question"] == "Which bet?"
    told = at_end("", [], 2, "red")["question"]
    assert told == "Waiting for another side. The bot plays on, and each try is for the next order of Red."


def test_score_casualties_and_objectives_come_out_as_worked_out_by_hand():
    (result,) = at_end("", [], 600)["results"]
    assert covers(result["lead"], 10 * 3.5 - 5)
    assert covers(result["casualties"]["blue"], 2 / 20)
    assert covers(result["objectives"][0], 19 / 20)
    assert covers(result["wins"]["red"], 1 / 20)
    assert result["casualties"]["red"] == {"mean": 0, "low": 0, "high": 0}


def test_the_interval_and_the_named_runs_follow_from_the_histogram():
    (result,) = at_end("", [], 31)["results"]
    leads = [bar["lead"] for bar in result["histogram"] for _ in range(bar["games"])]
    margin = 2.0423 * statistics.stdev(leads) / 31**0.5  # Student's t for 30 degrees of freedom, from tables
    mean = statistics.mean(leads)
    assert result["lead"] == pytest.approx({"mean": mean, "low": mean - margin, "high": mean + margin}, abs=1e-3)
    assert [run["lead"] for run in result["runs"].values()] == [min(leads), statistics.median(leads), max(leads)]


def test_about_95_intervals_in_100_hold_the_truth():
    line = wager.game(LAST_TURN).line()
    held = sum(covers(whatif(line, len(line), [], 20, seed=seed)["results"][0]["lead"], 30.5) for seed in range(200))
    assert 180 <= held <= 198


def test_alternatives_share_their_luck_so_a_sure_gain_is_exact_in_a_few_games():
    found = at_end("", ["fold", "safe"], 10)
    assert found["comparisons"] == [{"a": 0, "b": 1, "mean": 43, "low": 43, "high": 43, "clear": True, "same": 0}]
    assert (found["verdict"], found["best"]) == ("clear", 1)
    assert found["text"] == '"safe" gives the best score for Blue: +43.0 against "fold".'


def test_a_roll_that_only_one_alternative_makes_shifts_no_later_dice():
    (compared,) = at_end("", ["safe", "bold 5"], 10)["comparisons"]
    assert (compared["low"], compared["high"]) == (2, 2)


def test_half_a_point_is_inconclusive_in_a_few_games_and_clear_in_many():
    few, many = (at_end(LAST_TURN, ["safe", "bold"], games) for games in (10, 500))
    assert (few["verdict"], few["best"]) == ("inconclusive", None)
    assert "inconclusive" in few["text"]
    assert (many["verdict"], many["best"]) == ("clear", 1)
    assert covers(many["comparisons"][0], 0.5)


def test_two_games_that_happen_to_agree_settle_nothing():
    assert at_end("", ["fold", "safe"], 2)["verdict"] == "inconclusive"


def test_rolls_and_whole_orders_are_totalled():
    found = at_end("", ["safe", "double 6 press"], 5)
    assert found["rolls"] == 5 * (9 + 1) + 5 * (10 + 1)
    assert found["orders"] == 5 * 10 + 5 * 11
    assert "the sensible bot" in found["method"]


def test_the_games_own_seed_plays_no_part():
    a, b = (wager.game("safe", seed).line() for seed in (1, 2))
    assert numbers(whatif(a, len(a), [], 10)) == numbers(whatif(b, len(b), [], 10))
    assert whatif(a, len(a), [], 10)["results"] != whatif(a, len(a), [], 10, seed=2)["results"]


def test_words_that_fit_only_some_rolls_are_counted_where_they_do_not():
    (result,) = at_end(LAST_TURN, ["double press"], 200)["results"]
    assert result["histogram"] == [
        {"lead": 27, "games": result["cut_short"]},
        {"lead": 37, "games": 200 - result["cut_short"]},
    ]
    assert 75 < result["cut_short"] < 125


@pytest.mark.parametrize(
    ("words", "cause"), [("bolt", "Did you mean bold"), ("bold 7", "not a roll of 1d6"), ("safe safe", "game ends")]
)
def test_words_that_never_fit_are_refused(words, cause):
    with pytest.raises(Refused, match=cause):
        at_end(LAST_TURN, [words], 5)


@pytest.mark.parametrize("word", ["dither", "crash"])
def test_an_unfinished_game_is_counted_as_it_stood(word, monkeypatch):
    monkeypatch.setattr(players, "LONGEST", 200)
    stuck, sound = at_end(LAST_TURN, [word, "safe"], 4)["results"]
    assert (stuck["games"], stuck["unfinished"], stuck["lead"]["mean"]) == (4, 4, 27)
    assert (stuck["wins"]["blue"]["mean"], sound["unfinished"]) == (0, 0)


def test_a_stop_gives_what_a_shorter_run_would_have():
    stop = Event()
    found = at_end("", ["safe", "bold"], 10_000, runner=Runner(lambda done, total: done >= 20 and stop.set(), stop))
    shorter = at_end("", ["safe", "bold"], found["games"])
    assert found["stopped"]
    assert 10 <= found["games"] < 100
    assert (found["results"], found["comparisons"]) == (shorter["results"], shorter["comparisons"])


def test_memory_does_not_grow_with_the_number_of_games():
    line = wager.game(LAST_TURN).line()

    def peak(games):
        tracemalloc.start()
        try:
            whatif(line, len(line), [], games)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    whatif(line, len(line), [], 2)
    assert peak(1500) < peak(300) + 100_000


@pytest.mark.parametrize("run", ["worst", "median", "best"])
def test_a_saved_run_is_that_game_and_audits_clean_and_is_not_the_tables_luck(run):
    log = wager.game("bold 2")
    line = log.line()
    found = whatif(line, len(line), ["safe", "bold 6"], 15)
    save_run(log, line, found, 1, run, "kept")
    kept = log.line("kept")
    assert kept.state().over
    assert kept.state().vp["blue"] == found["results"][1]["runs"][run]["lead"]
    assert kept.shared_with(line) == len(line)
    assert audit(log, kept)["findings"] == []
    assert [row["counts"] for row in chances.luck(log, kept)["dice"]] == [[0, 1, 0, 0, 0, 0]]


def test_as_a_side_its_secrets_are_drawn_afresh_whatever_they_really_are(monkeypatch):
    wager.install(monkeypatch, secret=True)
    low, high = (at_end(f"{face} {LAST_TURN}", ["safe"], 200, "blue") for face in (1, 6))
    assert numbers(low) == numbers(high)
    assert covers(low["results"][0]["vp"]["red"], 35)
    for side in (None, "red"):
        assert at_end(f"6 {LAST_TURN}", ["safe"] * (not side), 3, side)["results"][0]["vp"]["red"]["mean"] == 60


def test_a_run_with_secrets_drawn_afresh_can_be_saved(monkeypatch):
    wager.install(monkeypatch, secret=True)
    log = wager.game(f"1 {LAST_TURN}")
    found = whatif(log.line(), len(log.line()), ["safe"], 40, "blue")
    assert save_run(log, log.line(), found, 0, "worst", "kept")["vp"] == {"blue": 30, "red": 60}
    assert audit(log, log.line("kept"))["findings"] == []


def test_as_a_side_is_refused_when_the_rules_cannot_draw_afresh(monkeypatch):
    wager.install(monkeypatch, secret=True, redeals=False)
    with pytest.raises(Refused, match="kept from blue, and these rules cannot draw such secrets afresh"):
        at_end("3 safe", [], 5, "blue")


def test_in_mid_step_a_side_keeps_what_it_has_seen_and_still_does_not_know_the_secret(monkeypatch):
    wager.install(monkeypatch, secret=True)
    line = wager.game(f"6 {LAST_TURN} double 5").line()
    pressed, stopped = whatif(line, len(line), ["press", ""], 200, "blue")["results"]
    assert (pressed["vp"]["blue"]["mean"], pressed["cut_short"], stopped["vp"]["blue"]["mean"]) == (37, 0, 27)
    assert covers(pressed["vp"]["red"], 35)


def test_a_saved_game_with_its_secrets_drawn_afresh_still_names_the_seat_on_what_was_played_again(monkeypatch):
    wager.install(monkeypatch, secret=True)
    log = wager.game(f"6 {LAST_TURN}")
    answering.do(log, line := log.line(), "double 5", player=Player("ann"))
    save_run(log, line, whatif(line, len(line), ["press"], 2, "blue"), 0, "median", "kept")
    signed = [event for event in log.line("kept").events if getattr(event, "player", None)]
    assert [(e.player, getattr(e, "choice", None) or e.faces) for e in signed] == [("ann", "double"), ("ann", (5,))]


def test_balance_varies_a_scenario_value():
    short, long = balance(wager.scenario(), 200, ["turns=2,4"])["results"]
    assert (short["tried"], long["tried"]) == ("turns=2", "turns=4")
    assert covers(short["lead"], 7)
    assert covers(long["lead"], 14)
    assert {bar["lead"] for bar in short["histogram"]} == set(range(2, 13))
