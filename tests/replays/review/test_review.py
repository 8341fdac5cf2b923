"""The review, held to the wager: a bet is worth 3.5, folding costs 43.5 against that, and the storm 5 on average."""

from itertools import product
from statistics import fmean
from threading import Event

import pytest

from hotwash.adapters.testing.stored import new_log
from hotwash.domain.errors import Refused
from hotwash.replays.play import answering
from hotwash.replays.review import luck, mistakes
from hotwash.replays.review.analysis import CURVE, Analysis
from hotwash.replays.review.objectives import lost_objective
from hotwash.replays.review.review import review
from hotwash.replays.review.screening import Screened
from hotwash.replays.whatif.alternatives import whatif
from hotwash.replays.whatif.runner import Runner
from tests.replays.review.games import bot_folds_when, event_of, steady
from tests.replays.whatif import wager

ONE_FOLD = "bold 3 bold 4 " * 2 + "bold 3 9 bold 4 bold 3 fold bold 4 bold 4"


def adds_up(ledger):
    return sum(ledger.values()) - ledger["final"] == pytest.approx(ledger["final"])


def test_a_blunder_is_listed_with_keys_that_whatif_plays_and_decides_the_verdict(wagering):
    line = wager.game(ONE_FOLD).line()
    found = review(line, games=200)
    (mistake,) = found["mistakes"]
    assert (mistake["n"], mistake["turn"], mistake["side"]) == (event_of(line, choice="fold"), 8, "blue")
    played, better = whatif(line, mistake["at"], [mistake["played"], mistake["better"]], 20)["results"]
    assert mistake["low"] - 3 < better["lead"]["mean"] - played["lead"]["mean"] < mistake["high"] + 3
    assert mistake["played_order"]["text"] == "Blue: fold."
    assert [event["type"] for event in mistake["played_order"]["events"]][:2] == ["choice_made", "points_scored"]
    assert mistake["better_order"]["events"][0]["choice"] == mistake["better"].split()[0]
    assert found["ledger"]["choices"] == -mistake["gain"] == pytest.approx(-43.5, abs=3)
    assert mistake["question"] == whatif(line, mistake["at"], [], 1)["question"]
    assert adds_up(found["ledger"])
    assert (found["verdict"], found["ledger"]["final"], found["headline"]) == ("choices", -8, "It was the plan.")
    assert found["text"].startswith("It was the plan. At the start")
    (lost,) = found["objectives"]
    assert (lost["n"], lost["cause"], lost["before"], lost["after"]) == (mistake["n"], "choices", 1, 0)


def test_words_that_only_freak_dice_called_for_are_left_out_so_that_whatif_plays_the_order(monkeypatch):
    def rash(table, bet=wager.bet):
        if table.state.turn < 10:
            bet(table)
        elif table.choose("record", "blue", "last", "Which bet?", ["stop", "rash"]) == "rash":
            table.score("blue", -40, "points", "Rash")
            if table.roll("roll", "blue", 6).total == 36:
                table.choose("record", "blue", "on", "On?", wager.PRESS)

    monkeypatch.setattr(wager, "bet", rash)
    wager.install(monkeypatch)
    line = wager.game("bold 3 " * 5 + "9 " + "bold 4 " * 4 + "rash 6 6 6 6 6 6 press").line()
    (mistake,) = review(line, games=200)["mistakes"]
    assert (mistake["played"], mistake["better"]) == ("rash", "stop")
    assert whatif(line, mistake["at"], [mistake["played"], mistake["better"]], 10)["best"] == 1


def test_a_model_that_likes_a_blunder_cannot_hide_it_among_many_other_suspects(wagering, monkeypatch):
    line, screen = wager.game(ONE_FOLD).line(), mistakes.screen
    fold = event_of(line, choice="fold")

    def misled(curve, model, wanted, budget):
        crowd = [[Screened(one, one.words, ("safe",), 1, False, True)] * 50 for one in wanted if one.n != fold]
        found = [one for several in screen(curve, model, wanted, budget) for one in several if one.decision.n == fold]
        return [*crowd, [one._replace(gain=-500) for one in found]]

    monkeypatch.setattr(mistakes, "screen", misled)
    assert [mistake["n"] for mistake in review(line, games=200)["mistakes"]] == [fold]


@pytest.mark.slow
def test_a_mistake_that_the_bot_shares_is_not_put_down_to_the_dice_that_led_to_it(monkeypatch):
    bot_folds_when(monkeypatch, lambda view: view.turn == 8 and 0 < view.vp["blue"] < 16)
    line = wager.game("bold 2 " * 5 + "9 bold 2 bold 2 fold bold 6 bold 6").line()
    found = review(line, games=400)
    assert [mistake["n"] for mistake in found["mistakes"]] == [event_of(line, choice="fold")]
    # Seven dice were 1.5 under, two were 2.5 over, and the storm held off.
    assert found["ledger"]["dice"] == pytest.approx(-10.5 + 5 + 5, abs=6)
    assert found["verdict"] == "choices"


@pytest.mark.slow
def test_a_freak_roll_is_the_unluckiest_and_loses_the_objective(wagering):
    line = wager.game("safe " + "bold 4 " * 4 + "1 " + "bold 3 " * 5).line()
    found = review(line, games=400)
    storm, (lost,) = found["unluckiest"][0], found["objectives"]
    assert (storm["n"], storm["worth"]) == (event_of(line, sides=20), pytest.approx(-95, abs=10))
    assert "The storm: -100" in storm["text"]
    assert (lost["n"], lost["cause"], lost["after"]) == (storm["n"], "dice", 0)
    assert (found["verdict"], found["mistakes"]) == ("dice", [])


def test_a_review_that_is_too_small_to_judge_says_so_and_not_that_nothing_stood_out(wagering):
    found = review(wager.game("safe " + "bold 4 " * 4 + "1 " + "bold 3 " * 5).line(), games=20)
    assert found["text"].endswith("Too few games were played for a verdict.")
    assert "dice were worth" not in found["text"]
    assert found["objectives"][0]["text"] == "Too few games were played to say when it was lost."


def test_an_objective_lost_over_a_stretch_is_blamed_on_no_event_but_a_roll_that_was_worth_it(wagering):
    line = wager.game("safe " + "bold 4 " * 4 + "1 " + "bold 3 " * 5).line()
    analysis = Analysis(line, None, None, (), 1, Runner())
    analysis.curve.begin()
    analysis.play_marks(0, games=8)
    lost = lost_objective(analysis, analysis.lost[0], [])
    assert lost["from"] < event_of(line, sides=20) <= lost["to"]
    assert lost["text"].endswith("It was not traced to one event.")
    analysis.weigh_luck(20)
    weighed = lost_objective(analysis, analysis.lost[0], [])
    assert weighed["n"] == event_of(line, sides=20)
    assert "The storm: -100" in weighed["text"].partition("The worst roll then: ")[2]


def test_an_inconclusive_verdict_says_what_a_cause_had_to_pass(wagering):
    found = review(wager.game("bold 3 bold 4 " * 2 + "bold 3 9 " + "bold 4 bold 3 " * 2 + "bold 4").line(), games=250)
    assert found["verdict"] == "inconclusive"
    spread = found["spread"]
    needed = f"to be clearly worth over {spread / 4:.1f} points, since results here vary by about {spread:.0f}."
    assert needed in found["text"]


def test_a_curve_that_would_be_a_little_too_small_for_a_verdict_is_given_the_games_it_needs(wagering):
    analysis = Analysis(wager.game(ONE_FOLD).line(), None, None, (), 1, Runner())
    analysis.curve.begin()
    budget = 6.5 * analysis.curve.cost_of_all(analysis.curve.first_marks) / CURVE
    analysis.play_marks(budget)
    assert analysis.curve.games == 8


@pytest.mark.parametrize(("face", "named", "worth"), [(6, "unluckiest", -50), (1, "luckiest", 10)])
def test_a_games_last_roll_is_worth_what_arithmetic_says(monkeypatch, face, named, worth):
    """Five faces in six win 60, so the roll was expected to bring 50."""

    def bet(table, usual=wager.bet):
        if table.state.turn < wager.TURNS:
            usual(table)
        elif table.roll("roll", "blue").total <= 5:
            table.score("blue", 60, "points", "The fuses")

    monkeypatch.setattr(wager, "bet", bet)
    wager.install(monkeypatch)
    line = wager.game("bold 3 " * 5 + "9 " + "bold 4 " * 4 + str(face)).line()
    assert [roll["worth"] for roll in review(line, games=250)[named] if roll["turn"] == 10] == [pytest.approx(worth)]


def test_luck_averages_zero_over_the_dice_for_a_player_who_folds_after_a_low_one(wagering):
    analysis = Analysis(wager.game("bold 1").line(), None, None, (), 1, Runner())
    analysis.curve.begin()
    analysis.play_marks(30)
    analysis.weigh_luck(1)
    totals = []
    for first, second in product((1, 6), repeat=2):
        line = wager.game(f"bold {first} {'fold' if first < 4 else 'safe'} bold {second}").line()
        curve = Analysis(line, None, None, (), 1, Runner()).curve
        rolls = luck.measure(curve, list(luck.runs_of_rolls(line, None)), analysis.models, 96)
        totals.append(sum(roll.worth["mean"] for roll in rolls))
    assert totals[0] < -2 < 2 < totals[-1]
    assert fmean(totals) == pytest.approx(0, abs=0.8)


def test_an_umpires_edit_has_its_own_line_in_the_ledger(wagering):
    log = wager.game("bold 3 bold 4")
    answering.umpire(log, log.line(), ["points", "blue", "70"], "Agreed")
    found = review(log.line(), games=30)
    assert (found["ledger"]["umpire"], found["over"]) == (pytest.approx(70, abs=10), False)
    assert adds_up(found["ledger"])


@pytest.mark.slow
def test_a_sides_review_is_the_same_whatever_it_did_not_know(monkeypatch):
    wager.install(monkeypatch, secret=True)
    lines = (wager.game(f"{face} bold 2 fold bold 5").line() for face in (1, 6))
    low, high = (review(line, "blue", games=400) for line in lines)
    assert [(mistake["played"], mistake["as"]) for mistake in low["mistakes"]] == [("fold", "blue")]
    assert steady(low) == steady(high)


def test_a_first_curve_comes_within_a_tenth_of_the_budget_and_a_stop_keeps_it(wagering):
    stop, done, curves = Event(), [], []
    runner = Runner(lambda games, _: done.append(games), stop)
    found = review(
        wager.game(ONE_FOLD).line(), runner=runner, on_curve=lambda curve: (curves.append(curve), stop.set())
    )
    assert done[-1] <= 100
    assert curves == [found["curve"]]
    assert (len(found["curve"]), found["curve"][-1]["mean"]) == (11, -8)
    assert (found["stopped"], found["verdict"], found["mistakes"]) == (True, "inconclusive", [])
    assert found["headline"] == ""


def test_what_cannot_be_reviewed_is_refused_with_the_reason(monkeypatch):
    with pytest.raises(Refused, match="only keeps a log"):
        review(new_log("freeform").line())
    wager.install(monkeypatch, secret=True, redeals=False)
    with pytest.raises(Refused, match="cannot draw such secrets afresh"):
        review(wager.game("1 bold 2 bold 3").line(), "blue")
    wager.install(monkeypatch)
    with pytest.raises(Refused, match="nothing to review"):
        review(wager.game().line())
    with pytest.raises(Refused, match="cannot play or score for a spectator"):
        review(wager.game("bold 3").line(), "spectator")
    with pytest.raises(Refused, match="from 1 to 100,000"):
        review(wager.game("bold 3").line(), games=0)


@pytest.mark.slow
def test_two_chances_at_one_objective_are_both_listed_and_charged_once(monkeypatch):
    """Only the prize keeps Blue solvent. It is on offer in turns 8 and 9, and the bot never takes it."""

    def bet(table, usual=wager.bet):
        turn = table.state.turn
        if turn == 1:
            table.score("blue", -60, "points", "A debt")
        if turn not in (8, 9) or "won" in table.state.markers:
            usual(table)
        elif table.choose("record", "blue", "on", "On?", ["stop", f"take-{turn}"]) != "stop":
            table.mark("won", 1)
            table.score("blue", 140 - 10 * turn, "points", "The prize")

    monkeypatch.setattr(wager, "bet", bet)
    monkeypatch.setattr(wager, "STORM_TURN", 0)
    wager.install(monkeypatch)
    found = review(wager.game("bold 3 bold 4 " * 3 + "bold 3 stop stop bold 4").line(), games=300)
    first, second = found["mistakes"][:2]
    assert [(one["better"], one["gain"], one["repeats"]) for one in (first, second)] == [
        ("take-8", pytest.approx(63.5, abs=1), None),
        ("take-9", 50, first["n"]),
    ]
    assert found["ledger"]["choices"] == pytest.approx(-63.5, abs=6)
