"""Hints, ratings and the strong bot, in the wager and in small real games."""

from types import SimpleNamespace

import pytest

from hotwash.adapters.testing.stored import new_log
from hotwash.domain.errors import Refused
from hotwash.replays.play import answering, settings
from hotwash.replays.review import search
from hotwash.replays.review.candidates import alternatives, attempt
from hotwash.replays.review.hint import hint, rate
from hotwash.replays.review.sampling import Sampler, outcome
from hotwash.replays.review.screening import decisions, position_of
from hotwash.replays.whatif.balance import balance
from hotwash.replays.whatif.players import assign_bots
from hotwash.replays.whatif.runner import Runner
from tests.replays.review.games import bot_folds_when, covers, event_of, steady
from tests.replays.whatif import wager

NINE_TURNS = "safe " * 5 + "9 " + "safe " * 4


def test_a_hint_puts_the_bots_blunder_last(monkeypatch):
    bot_folds_when(monkeypatch, lambda view: view.turn == 10)
    line = wager.game(NINE_TURNS).line()
    found = hint(line, len(line), games=30)
    best, *_, own = found["orders"]
    assert (own["words"], own["value"], found["clear"]) == ("fold", 27 - 40, True)
    assert covers(best, 27 + {"safe": 3, "bold": 3.5, "double press": 5}[best["words"]])
    assert found["text"].startswith(best["text"])
    assert found["own"] == "fold"


def test_a_hint_that_is_not_clear_advises_the_bots_order_though_another_leads(monkeypatch):
    bot_folds_when(monkeypatch, lambda view: view.turn == 10)
    line = wager.game(NINE_TURNS).line()
    found = hint(line, len(line), games=1)
    assert (found["clear"], found["own"]) == (False, "fold")
    assert found["orders"][0]["words"] != "fold"
    assert found["text"].startswith("Blue: fold. That is the sensible bot's order")


def test_a_search_keeps_to_its_budget_though_its_first_game_was_short(monkeypatch, wagering):
    line, sampler = wager.game("safe").line(), Sampler(Runner())
    position = position_of(line, event_of(line, choice="safe"), "blue", assign_bots(line.opening), 1)
    first = outcome(line.referee, position, 0)
    sampler.length = 1 + first.steps
    monkeypatch.setattr(search, "outcome", lambda *_: first._replace(steps=1))
    search.search(line.referee, position, {"safe", "fold", "double"}.__contains__, 100, sampler)
    assert 50 < sampler.playouts <= 100


def test_three_long_games_do_not_set_the_length_that_a_hint_budgets_by(monkeypatch, wagering):
    line, steps = wager.game("safe").line(), [139] * 3 + [89] * 97
    monkeypatch.setattr(search, "outcome", lambda _referee, _trial, run: SimpleNamespace(steps=steps[run]))
    assert search.game_length(line.referee, line.opening, 100) == (3 * 140 + 7 * 90) / 10


def test_a_hint_is_the_same_whatever_its_side_does_not_know_even_for_the_umpire(monkeypatch):
    wager.install(monkeypatch, secret=True)
    low, high = (hint(line := wager.game(f"{face} {NINE_TURNS}").line(), len(line), games=10) for face in (1, 6))
    assert low["redealt"]
    assert steady(low) == steady(high)


def test_a_hint_at_a_roll_is_for_the_next_order_and_at_the_end_is_refused(wagering):
    line = wager.game("bold 3 safe bold").line()
    assert hint(line, event_of(line, choice="bold"), games=1)["n"] == event_of(line, choice="safe") - 1
    with pytest.raises(Refused, match="No order is due"):
        hint(line, len(line))
    with pytest.raises(Refused, match="The game is over"):
        hint(line := wager.game(NINE_TURNS + "safe").line(), len(line))


@pytest.mark.parametrize(
    ("played", "words", "better", "verdict", "gain"),
    [
        ("fold", "safe", "double stop", "best", 43),
        ("fold", "double stop", "safe", "better", 40),
        ("safe", "fold", None, "worse", -43),
        ("safe", "safe", None, "unclear", 0),
    ],
)
def test_another_order_is_rated_against_the_one_played(wagering, played, words, better, verdict, gain):
    line = wager.game(NINE_TURNS + played).line()
    found = rate(line, list(decisions(line))[-1].n - 1, words, better=better, games=16)
    assert (found["verdict"], found["order"]["gain"]["mean"]) == (verdict, gain)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("flee", "does not answer"),
        ("bold 6", "Leave the faces out"),
        ("", "is not one order"),
        ("safe safe", "action ends before"),
    ],
)
def test_what_is_no_order_is_not_rated(wagering, words, cause):
    line = wager.game("safe").line()
    with pytest.raises(Refused, match=cause):
        rate(line, event_of(line, choice="safe") - 1, words)
    with pytest.raises(Refused, match="No order that can be judged"):
        rate(line, 1, "safe")


def test_the_strong_bot_avoids_the_sensible_bots_blunder_from_a_seat_at_the_table(monkeypatch):
    bot_folds_when(monkeypatch, lambda view: view.turn == 10)
    log = wager.game(NINE_TURNS)
    settings.change(log, log.line(), bots={"blue": "strong"})
    answering.resume(log, log.line())
    bet = [event for event in log.line().events if event.type == "choice_made" and event.topic == "bet"][-1]
    assert (bet.by, log.line().state().over) == ("strong", True)
    assert bet.choice != "fold"


@pytest.mark.slow
def test_the_strong_bot_can_be_named_in_a_balance_test(monkeypatch):
    bot_folds_when(monkeypatch, lambda view: view.turn == 10)
    usual, searching = (balance(wager.scenario(), 2, bots=[bot])["results"][0] for bot in ("sensible", "strong"))
    assert searching["lead"]["mean"] - usual["lead"]["mean"] > 30


@pytest.mark.slow
def test_the_strong_bot_plays_the_same_whatever_it_does_not_know(monkeypatch):
    """Red's prize decides whether folding is right, so a bot that saw it would fold in one game only."""
    bot_folds_when(monkeypatch, lambda view: False, secret=True)
    monkeypatch.setattr(wager, "bet", lambda table, bet=wager.bet: _bet_on_the_prize(table, bet))
    bets = []
    for face in (1, 6):
        log = wager.game(f"{face} {NINE_TURNS}")
        answering.auto(log, log.line(), {"blue": "strong"})
        bets.append([event.choice for event in log.line().events if event.type == "choice_made"])
    assert bets[0] == bets[1]
    assert "fold" not in bets[0]


def _bet_on_the_prize(table, bet):
    before = table.state.vp["blue"]
    bet(table)
    if table.state.vp["blue"] == before - 40 and table.state.markers.number("prize") == 6:
        table.score("blue", 70, "points", "A lucky fold")


@pytest.mark.slow
def test_answers_about_the_real_table_are_neither_judged_nor_tried():
    log = new_log("patrol")
    answering.auto(log, log.line(), seats := assign_bots(log.line().opening), turns=2)
    line = log.line()
    reported = {e.choice for e in line.events if e.type == "choice_made" and e.topic in ("modifier", "question")}
    assert reported
    given = list(decisions(line))
    position = position_of(line, given[-1].n, given[-1].side, seats, 1)
    tried = [one.words for one in alternatives(line.referee, position, [attempt(line.referee, position, ())])]
    assert tried
    assert not reported & {word for words in [*tried, *(one.continued for one in given)] for word in words}
